"""What each page shows and says, as plain frozen values, with no Kivy."""
