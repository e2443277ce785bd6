"""Why the kiosk refuses a command. Code that refuses gives a code and its details, and never a sentence."""

from enum import Enum, unique

from kiosk.language.catalogue import later, ngettext
from kiosk.language.sentence import Sentence


@unique
class Refusal(Enum):
    """The codes. Each value is the English for it, which the catalogue translates."""

    # Names and line-ups
    NAME_IS_EMPTY = later("Type a name first")
    NAME_TOO_LONG = later("A name has at most {limit} letters")
    ALREADY_IN_GAME = later("Already in the game: {name}")
    BAD_GAME_LENGTH = later("That game cannot be played that way")
    BAD_PLAYER_COUNT = later("This game is for {least} to {limit} players")
    TOO_MANY_PLAYERS = later("A game has at most {limit} players")
    BAD_STARTER = later("The starter must be one of the players")
    ONLY_COMPUTERS = later("A robot needs someone to play against")
    TOO_LATE_TO_JOIN = later("Nobody can join a final or a play-off")
    NO_SUCH_SEAT = later("There is no such seat")
    NOT_IN_GAME = later("That player is not in the game")
    LAST_PLAYER = later("The last player cannot leave: end the game instead")
    HAS_NOT_LEFT = later("That player has not left")

    # A game in play
    NO_GAME = later("No game has started")
    GAME_IN_PLAY = later("A game is in play")
    GAME_OVER = later("The game is over")
    TOO_LATE_TO_CANCEL = later("The dice have been rolled, so only the host can end this game")
    NOT_PUT_BY = later("That game was not saved for later")
    ALREADY_LAST_ROUND = later("This is the last round already")
    NOBODY_TO_SKIP_TO = later("Nobody else has a turn left")
    NOTHING_TO_UNDO = later("There is nothing to undo")
    NOTHING_OF_YOURS_TO_UNDO = later("There is nothing of yours to undo")
    NOTHING_TO_REDO = later("There is nothing to redo")
    NOT_COMPUTERS_TURN = later("It is not a robot's turn")
    COMPUTERS_TURN = later("Wait for the robot")

    # Dice
    BAD_ROLL = later("A roll is {count} dice, each from 1 to 6")
    NO_ROLL_YET = later("Roll the dice first")
    NO_SUCH_DIE = later("There are {count} dice")
    NO_ROLLS_LEFT = later("No rolls are left in this turn")
    ALL_HELD = later("All the dice are kept, so there is none to roll")
    NO_THROW_OFFERED = later("No roll is waiting to be counted")
    NOT_A_FULL_THROW = later("That was not a new roll of all the dice")
    THROW_UNFINISHED = later("Finish this roll first")
    QUESTION_OPEN = later("Answer the question about the dice first")
    QUESTION_CLOSED = later("That question has been answered")
    NO_THROW_WAITING = later("No roll is waiting for more dice")
    NO_DICE_IN_BASKET = later("There are no dice in the basket")
    IMPOSSIBLE_KEEPERS = later("Those dice cannot have been kept")
    DICE_STILL_MOVING = later("Wait for the dice to stop")
    BASKET_NOT_READY = later("The basket is not ready yet")

    # Boxes
    ONLY_IN_YARDZEE = later("That is only for a game of Yardzee")
    NO_BOX_CHOSEN = later("Choose a box")
    BOX_FILLED = later("{box} is already filled")
    BOX_EMPTY = later("{box} is not filled yet")
    JOKER_RULE = later("Joker rule: a Yardzee goes in its number's box, or else in a lower box")
    BAD_AMENDMENT = later("That turn cannot go in {box}")
    DOUBLE_TAP = later("That box was tapped too soon after the last")

    # The taps of a replay
    FACE_NOT_SHOWN = later("The screen shows no {face}")
    DICE_NOT_SHOWN = later("The screen does not show those dice")
    KEEPERS_NOT_ASKED = later("The kiosk is not asking which dice were kept")

    # Guests and teams
    NO_SUCH_GUEST = later("That guest is no longer on the list")
    GUEST_LIST_FULL = later("The guest list holds {limit} names, and has {count}")
    MERGE_NEEDS_PEOPLE = later("Only people can be merged, not teams")
    MERGE_ACROSS_TEAMS = later("They are in different teams")
    MERGE_OF_OPPONENTS = later("They played each other in game {game}")
    GUEST_HAS_PLAYED = later("There are results for {name}. Remove the name from the results instead")
    GUEST_IS_PLAYING = later("A game with {name} is being played")
    BAD_TEAM_SIZE = later("A team has 2 to {limit} members")
    ALREADY_IN_TEAM = later("{name} is in a team already")
    NO_TEAMS_NOW = later("Teams cannot be made just now")
    NOT_A_TEAM = later("{name} is not a team")
    TEAM_HAS_PLAYED = later("There are results for {name}. Split the team instead")
    ALREADY_SIGNED_UP = later("That phone has signed up already")
    TOO_MANY_WAITING = later("Too many names are waiting. Ask at the kiosk")
    SIGN_UP_IS_OFF = later("Signing up by phone is switched off. Give your name at the kiosk")
    SIGN_UP_NOT_SAVED = later("The kiosk could not save your name. Ask the host")
    NOT_WAITING = later("That name is no longer waiting")
    NO_CHECK_IN_NOW = later("Check-in starts before a tournament, with guests who have not played")

    # Tournaments
    TOURNAMENT_IS_PAUSED = later("The tournament is paused")
    NOT_WAITING_FOR_A_HEAT = later("No heat is waiting for {name}")
    NO_SUCH_HEAT = later("That heat is full, or is not to come")
    THROWN_TOO_EARLY = later("Those dice were rolled before the game began")
    TOO_FEW_GUESTS = later("A tournament needs at least two guests")
    BAD_MINUTES = later("A tournament takes {shortest} minutes to {hours} hours")
    TOO_MANY_FOR_THE_TIME = later("{count} cannot all play in {minutes} minutes: that needs {needed} minutes")
    PLAN_TOO_LONG = later("That needs {needed} minutes, and you have {minutes}")
    BAD_FINAL_SIZE = later("A final cannot have that many players")
    BAD_HEAT_COUNT = later("That number of heats does not suit this many players")
    NO_TOURNAMENT = later("No tournament is on")
    TOURNAMENT_IS_ON = later("A tournament is on already")
    TOURNAMENT_HAS_BEGUN = later("The tournament has begun. End it instead")
    STAGE_IN_PLAY = later("Finish or end the tournament's game first")
    NOT_RUNNING_LATE = later("There is no need to shorten it")
    TOO_FEW_FOR_A_FINAL = later("A final needs two guests who have played")
    NO_GAME_READY = later("No game is ready to start")
    NOT_ALLOWED_IN_HEAT = later("Not allowed in a heat: {name}")
    HAS_HAD_A_HEAT = later("Already played a heat: {name}")

    # Events
    BAD_EVENT_NAME = later("An event's name has 1 to {limit} letters")
    EVENT_NAME_TAKEN = later("An earlier event has that name")
    FINISH_GAME_FIRST = later("Finish or end the game first")
    EVENT_IS_CURRENT = later("Start the next event first")
    EVENT_ON_SCREEN = later("One of its games is still on the screen")
    NOT_SAVING = later("That cannot be done while games are not being saved")
    REMOVAL_IS_FINAL = later("A removed name cannot be brought back")
    EXPORT_LACKS_GAMES = ""  # its words depend on a count, and are in `RuleError`
    NOTHING_TO_EXPORT = later("No game of that event can be exported")

    # Several baskets
    LEAD_OUT_OF_REACH = later("That needs the lead kiosk, which is out of reach")
    LEAD_DID_NOT_ANSWER = later("The lead kiosk has not answered. Check, and try again")
    LEAD_COULD_NOT = later("The lead kiosk could not do that")
    ONLY_AT_THE_LEAD = later("Do that at the lead kiosk")
    BASKET_OUT_OF_REACH = later("That game is at a basket which is out of reach")
    PLAYED_AT_ANOTHER_BASKET = later("That game is being played at another basket")
    CALLED_TO_ANOTHER_BASKET = later("Called to another basket: {name}")
    CANNOT_TAKE_BACK = later("That game can no longer be given to another basket")
    NO_SUCH_BASKET = later("That basket is no longer there")
    BASKET_NAME_TAKEN = later("Another basket has that name")
    TOO_MANY_BASKETS = later("A party has at most {limit} baskets")
    BAD_ADDRESS = later("Type the address that the lead kiosk shows, such as 192.168.1.20:8080")
    LEAVE_THE_PARTY_FIRST = later("This kiosk is in another kiosk's party. Leave that first")
    STOP_LEADING_FIRST = later("This kiosk leads a party. Switch More baskets off first")
    PHONES_MUST_BE_ON = later("Switch Phones on in the settings first, as other baskets join that way")
    LEAD_IS_THERE = later("The lead kiosk is still there")

    # The host's other pages
    NOT_PAIRED = later("This phone is not paired. Scan the code in the host's menu")
    BAD_PAIRING_CODE = later("That code is not the one on the kiosk's screen")
    NOT_FROM_A_PHONE = later("That cannot be done from a phone")
    WRONG_PIN = later("That is not the PIN")
    TOO_MANY_PINS = later("Too many tries: wait half a minute")
    BAD_COUNTRY = later("Type a code, such as GB, US or NZ")
    NO_USB_STICK = later("Plug in a USB stick first")
    NO_CAMERA = later("There is no camera to set up")
    AREA_TOO_SMALL = later("That area is too small: drag the handles apart")
    BLANK_DIE = later("Tap each blank die first")


class RuleError(ValueError):
    """A command was refused, and changed nothing. `details` fill the gaps in the words for its code."""

    def __init__(self, code: Enum, /, **details: object) -> None:
        super().__init__(code)
        self.code, self.details = code, details

    def __str__(self) -> str:
        """In the language that is being spoken now, which may not be the one in which it was raised."""
        if self.code is Refusal.EXPORT_LACKS_GAMES:
            return ngettext(
                "{name}.csv was written, but lacks {count} game that cannot be read",
                "{name}.csv was written, but lacks {count} games that cannot be read",
                int(str(self.details["count"])),
                name=self.details["name"],
            )
        return Sentence(self.code.value, **self.details)
