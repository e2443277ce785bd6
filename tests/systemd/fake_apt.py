"""apt-get, as it behaves when the archive is ahead of the card."""

# It removes the packages in `apt-get.removes`, and fetches nothing while `apt-get.offline` is there.
# With `apt-get.stale`, it knows of no package until its lists have been fetched.
APT_GET = """
removed=$(cat "$0.removes" 2>/dev/null)
if [ "$1" = update ]; then
    [ -e "$0.offline" ] || rm -f "$0.stale"
    exit 0
fi
[ ! -e "$0.stale" ] || { echo "E: Unable to correct problems" >&2 && exit 100; }
case " $* " in
*" --no-remove "*)
    [ -z "$removed" ] || { echo "E: Packages need to be removed but remove is disabled." >&2 && exit 100; } ;;
esac
case " $* " in
*" --simulate "*) for name in $removed; do echo "Remv $name [1.0]"; done ;;
*) [ ! -e "$0.offline" ] || { echo "E: Failed to fetch" >&2 && exit 100; } && echo "$removed" >"$0.done" ;;
esac
"""
