#!/opt/yardzee/current/bin/python
from kiosk.cli import main

if __name__ == "__main__":
    main()
