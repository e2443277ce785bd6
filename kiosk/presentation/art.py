"""The pictures that the kiosk, the TV, phones and keepsakes share: wordmark, trophy and symbols."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from kiosk.system import fonts

GOLD, CREAM, NIGHT = "#ffc933", "#fff6dc", "#0a1f15"
_FINE = 3  # times as large as it is shown, for smooth edges
_FIVE = ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1))


def _fitted(ink: Image.Image, side: int) -> Image.Image:
    ink, square = ink.crop(ink.getbbox()), Image.new(ink.mode, (side, side))
    ink.thumbnail(square.size, Image.Resampling.LANCZOS)
    square.paste(ink, ((side - ink.width) // 2, (side - ink.height) // 2))
    return square


def _robot(level: str) -> Image.Image:
    """The easy one beams, the clever one winks, and the perfect one wears dark glasses."""
    face = Image.new("L", (400, 400))
    pen = ImageDraw.Draw(face)
    pen.ellipse((170, 10, 230, 70), 255)
    pen.rectangle((188, 60, 212, 110), 255)
    pen.rounded_rectangle((10, 190, 390, 280), 24, 255)
    pen.rounded_rectangle((50, 100, 350, 380), 70, 255)
    if level == "perfect":
        pen.rectangle((80, 170, 320, 195), 0)
        for left in (88, 210):
            pen.rounded_rectangle((left, 170, left + 102, 250), 30, 0, corners=(False, False, True, True))
        pen.arc((140, 240, 290, 335), 20, 120, 0, 22)
    elif level == "medium":
        pen.ellipse((105, 175, 170, 240), 0)
        pen.arc((220, 190, 305, 260), 195, 345, 0, 22)
        pen.arc((125, 225, 275, 335), 25, 155, 0, 22)
    else:
        for left in (105, 230):
            pen.ellipse((left, 160, left + 65, 235), 0)
        pen.chord((125, 205, 275, 345), 0, 180, 0)
    return face


@lru_cache(maxsize=128)
def symbol(name: str, side: int) -> Image.Image:
    """An icon of the Phosphor set, or a robot such as "robot-easy", as a square mask in mode L."""
    if name.startswith("robot-"):
        return _fitted(_robot(name.removeprefix("robot-")), side)
    ink, font = Image.new("L", (2 * side * _FINE,) * 2), ImageFont.truetype(fonts.ICONS, side * _FINE)
    ImageDraw.Draw(ink).text((side * _FINE,) * 2, fonts.icon(name), 255, font, "mm")
    return _fitted(ink, side)


@lru_cache(maxsize=8)
def _icon_font(side: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fonts.ICONS, side, layout_engine=ImageFont.Layout.BASIC)


def icon(name: str, side: int) -> Image.Image:
    """As `symbol`, but far quicker, and with the margins that make a set of icons look the same size."""
    if name.startswith("robot-"):
        return symbol(name, side)
    ink = Image.new("L", (side, side))
    ImageDraw.Draw(ink).text((side / 2, side / 2), fonts.icon(name), 255, _icon_font(side), "mm")
    return ink


def _die(side: int) -> Image.Image:
    die = Image.new("RGBA", (side, side), f"{NIGHT}00")
    pen, pip = ImageDraw.Draw(die), side * 0.085
    pen.rounded_rectangle((0, 0, side - 1, side - 1), side * 0.24, GOLD, NIGHT, round(side * 0.06))
    for across, down in _FIVE:
        x, y = side * (0.5 + 0.22 * across), side * (0.5 + 0.22 * down)
        pen.ellipse((x - pip, y - pip, x + pip, y + pip), NIGHT)
    return die.rotate(14, Image.Resampling.BICUBIC, expand=True)


@lru_cache(maxsize=8)
def wordmark(height: int) -> Image.Image:
    """A tumbling die and the name, with bouncing letters. Its dark outline suits any ground."""
    size = height * _FINE
    sheet, font = (
        Image.new("RGBA", (7 * size, 2 * size), f"{NIGHT}00"),
        ImageFont.truetype(fonts.DISPLAY, size),
    )
    pen, x, places = ImageDraw.Draw(sheet), 1.2 * size, []
    for number, letter in enumerate("Yardzee"):
        places.append((x, size * (1.25 - 0.035 * (-1) ** number), letter))
        x += font.getlength(letter) - size * (0.07 if letter == "Y" else 0)
    for drop in (size * 0.07, 0):
        for x, y, letter in places:
            pen.text((x, y + drop), letter, NIGHT, font, "ls", stroke_width=round(size * 0.06))
    for number, (x, y, letter) in enumerate(places):
        pen.text((x, y), letter, CREAM if number < len("Yard") else GOLD, font, "ls")
    sheet.alpha_composite(_die(round(size * 0.86)), (round(size * 0.08), round(size * 0.42)))
    mark = sheet.crop(sheet.getbbox())
    return mark.resize((round(mark.width * height / mark.height), height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=4)
def trophy(side: int) -> Image.Image:
    """A gold cup with a die's five on it."""
    cup = Image.new("RGBA", (600, 600), f"{GOLD}00")
    pen, shade = ImageDraw.Draw(cup), "#d99a00"
    for left in (20, 380):
        pen.ellipse((left, 70, left + 200, 280), outline=shade, width=36)
    pen.rectangle((265, 360, 335, 480), shade)
    pen.rounded_rectangle((205, 450, 395, 510), 24, GOLD)
    pen.rounded_rectangle((150, 495, 450, 590), 22, "#6b4320")
    pen.rounded_rectangle((225, 522, 375, 562), 10, GOLD)
    pen.rounded_rectangle((130, 30, 470, 390), 165, GOLD, corners=(False, False, True, True))
    pen.rounded_rectangle((110, 10, 490, 62), 24, "#ffe08a")
    pen.rounded_rectangle((160, 85, 188, 240), 14, "#fff3c4")
    for across, down in _FIVE:
        x, y = 305 + 58 * across, 205 + 58 * down
        pen.ellipse((x - 24, y - 24, x + 24, y + 24), "#8a5a00")
    return cup.resize((side, side), Image.Resampling.LANCZOS)
