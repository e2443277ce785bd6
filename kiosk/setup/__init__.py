"""Setting the camera up, teaching it a kit's faces, and checking a rig on its lawn."""
