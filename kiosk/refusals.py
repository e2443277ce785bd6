"""Why the kiosk refuses a command. Code that refuses gives a code and its details, and never a sentence."""

from enum import Enum, unique


@unique
class Refusal(Enum):
    """The codes. Each value is the English for it, which whoever shows a refusal may use or replace."""

    # Names and line-ups
    NAME_IS_EMPTY = "Type a name first"
    NAME_TOO_LONG = "A name has at most {limit} letters"
    ALREADY_IN_GAME = "{name} is already in the game"
    BAD_GAME_LENGTH = "A game has 13, 6, 3 or 1 turns"
    BAD_PLAYER_COUNT = "A game has 1 to {limit} players"
    TOO_MANY_PLAYERS = "A game has at most {limit} players"
    BAD_STARTER = "The starter must be one of the players"
    ONLY_COMPUTERS = "The computer needs someone to play against"
    TOO_LATE_TO_JOIN = "Nobody can join a {stage}"
    NO_SUCH_SEAT = "There is no such seat"
    NOT_IN_GAME = "That player is not in the game"
    LAST_PLAYER = "The last player cannot leave: end the game instead"
    HAS_NOT_LEFT = "That player has not left"

    # A game in play
    NO_GAME = "No game has started"
    GAME_IN_PLAY = "A game is in play"
    GAME_OVER = "The game is over"
    TOO_LATE_TO_CANCEL = "Dice have been thrown, so only the host can end this game"
    NOT_PUT_BY = "That game is not waiting to be taken up"
    ALREADY_LAST_ROUND = "This is the last round already"
    NOBODY_TO_SKIP_TO = "Nobody else has a turn left"
    NOTHING_TO_UNDO = "There is nothing to undo"
    NOTHING_OF_YOURS_TO_UNDO = "There is nothing of yours to undo"
    NOTHING_TO_REDO = "There is nothing to redo"
    NOT_COMPUTERS_TURN = "It is not the computer's turn"
    COMPUTERS_TURN = "Wait for the computer"

    # Dice
    BAD_ROLL = "a roll is five dice, each from 1 to 6"
    NO_ROLL_YET = "Throw the dice first"
    NO_SUCH_DIE = "There are five dice"
    NO_ROLLS_LEFT = "No rolls left: choose a box"
    ALL_HELD = "All five are held: choose a box"
    NO_THROW_OFFERED = "No throw is on offer"
    NOT_A_FULL_THROW = "That was not a new throw of all five dice"
    THROW_UNFINISHED = "Finish this throw first"
    QUESTION_OPEN = "Answer the question about the dice first"
    QUESTION_CLOSED = "That question is closed"
    NO_THROW_WAITING = "No throw is waiting for more dice"
    NO_DICE_IN_BASKET = "There are no dice in the basket"
    IMPOSSIBLE_KEEPERS = "Those dice cannot have been kept"
    DICE_STILL_MOVING = "Wait for the dice to stop"
    BASKET_NOT_READY = "The basket is not ready yet"

    # Boxes
    BOX_FILLED = "{box} is already filled"
    BOX_EMPTY = "{box} is not filled yet"
    JOKER_RULE = "Joker rule: this Yardzee goes in {boxes}"
    BAD_AMENDMENT = "That turn cannot go in {box}"
    DOUBLE_TAP = "That box was tapped too soon after the last"

    # The taps of a replay
    FACE_NOT_SHOWN = "The screen shows no {face}"
    DICE_NOT_SHOWN = "The screen does not show those dice"
    KEEPERS_NOT_ASKED = "The kiosk is not asking which dice were kept"

    # Guests and teams
    NO_SUCH_GUEST = "That guest is no longer on the list"
    GUEST_LIST_FULL = "The guest list holds {limit} names, and has {count}"
    MERGE_NEEDS_PEOPLE = "Only two people can be merged"
    MERGE_ACROSS_TEAMS = "They are in different teams"
    MERGE_OF_OPPONENTS = "They played each other in game {game}"
    GUEST_HAS_PLAYED = "{name} has played. Remove the name from the results instead"
    GUEST_IS_PLAYING = "{name} is in the middle of a game"
    BAD_TEAM_SIZE = "A team has 2 to {limit} members"
    ALREADY_IN_TEAM = "{name} is in a team already"
    NO_TEAMS_NOW = "Teams cannot be made just now"
    NOT_A_TEAM = "{name} is not a team"
    TEAM_HAS_PLAYED = "{name} has played. Split the team instead"
    ALREADY_SIGNED_UP = "That phone has signed up already"
    TOO_MANY_WAITING = "Too many names are waiting. Ask at the kiosk"
    SIGN_UP_IS_OFF = "Signing up by phone is switched off. Give your name at the kiosk"
    SIGN_UP_NOT_SAVED = "The kiosk could not save your name. Ask the host"
    NOT_WAITING = "That name is no longer waiting"
    NO_CHECK_IN_NOW = "Check-in starts before a tournament, with guests who have not played"

    # Tournaments
    TOURNAMENT_IS_PAUSED = "The tournament is paused"
    NOT_WAITING_FOR_A_HEAT = "{name} is not waiting for a heat"
    NO_SUCH_HEAT = "That heat is full, or is not to come"
    THROWN_TOO_EARLY = "Those dice were thrown before the game began"
    TOO_FEW_GUESTS = "A tournament needs at least two guests"
    BAD_MINUTES = "A tournament takes {shortest} minutes to {hours} hours"
    TOO_MANY_FOR_THE_TIME = "{count} cannot all play in {minutes} minutes: that needs {needed}"
    PLAN_TOO_LONG = "That needs {needed} minutes, and you have {minutes}"
    BAD_FINAL_SIZE = "A final cannot have that many players"
    BAD_HEAT_COUNT = "{count} cannot be shared among {heats} heats"
    NO_TOURNAMENT = "No tournament is on"
    TOURNAMENT_IS_ON = "A tournament is on already"
    TOURNAMENT_HAS_BEGUN = "The tournament has begun. End it instead"
    STAGE_IN_PLAY = "Finish or end this {stage} first"
    NOT_RUNNING_LATE = "There is no need to shorten it"
    TOO_FEW_FOR_A_FINAL = "A final needs two guests who have played"
    NO_GAME_READY = "No game is ready to start"
    NOT_ALLOWED_IN_HEAT = "{name} cannot play in a heat"
    HAS_HAD_A_HEAT = "{name} has already played a heat"

    # Events
    BAD_EVENT_NAME = "An event's name has 1 to {limit} letters"
    EVENT_NAME_TAKEN = "An earlier event has that name"
    FINISH_GAME_FIRST = "Finish or end the game first"
    EVENT_IS_CURRENT = "Start the next event first"
    EVENT_ON_SCREEN = "One of its games is still on the screen"
    NOT_SAVING = "That cannot be done while games are not being saved"
    REMOVAL_IS_FINAL = "A removed name cannot be brought back"
    EXPORT_LACKS_GAMES = "{name}.csv was written, but lacks {count} of the games, which cannot be read"
    NOTHING_TO_EXPORT = "No game of that event can be exported"

    # The host's other pages
    NOT_PAIRED = "This phone is not paired. Scan the code in the host's menu"
    BAD_PAIRING_CODE = "That code is not the one on the kiosk's screen"
    NOT_FROM_A_PHONE = "That cannot be done from a phone"
    WRONG_PIN = "That is not the PIN"
    TOO_MANY_PINS = "Too many tries: wait half a minute"
    BAD_COUNTRY = "Type a code, such as GB, US or NZ"
    NO_USB_STICK = "Plug in a USB stick first"
    NO_CAMERA = "There is no camera to set up"
    AREA_TOO_SMALL = "That area is too small: drag the handles apart"
    BLANK_DIE = "Tap each blank die first"


class RuleError(ValueError):
    """A command was refused, and changed nothing. `details` fill the gaps in the words for its code."""

    def __init__(self, code: Enum, /, **details: object) -> None:
        super().__init__(code)
        self.code, self.details = code, details

    def __str__(self) -> str:
        return str(self.code.value).format_map(self.details)
