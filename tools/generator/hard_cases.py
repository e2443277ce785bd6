"""Random scenes of the harder kinds: lawns, buckets, tripods, home-made kits, and things that are no dice."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.generator.throws import DAYS, Habits, pick, random_overview, random_rig, random_throw, somewhere
from vision.simulation import props, yard_props
from vision.simulation.basket import Basket
from vision.simulation.camera import turn
from vision.simulation.dice import Cube, DiceStyle, random_look
from vision.simulation.light import Lamp, Light, random_light
from vision.simulation.scene import Scene
from vision.simulation.surfaces import any_colour, hsv, random_surface, shade

PLACES = {"lawn": 5, "bucket": 2.5, "tripod": 3, "tray": 2, "basket": 3, "table": 3.5, "low": 2, "junk": 2.5}
_KITS = {"usual": 8, "logo": 4, "straight": 3, "unpainted": 2.5, "faded": 1.5, "muddy": 1}
_HABITS = {
    "bucket": Habits(stacking=0.16),
    "tripod": Habits(steepest_degrees=48),
    "low": Habits(steepest_degrees=57),
}
_INDOORS = ("table", "low", "junk")


def _bucket(rng: Generator, basket: Basket) -> Basket:
    """Tight, smooth and bright, and often as warm in colour as skin."""
    hue = rng.uniform(0, 45) if rng.random() < 0.6 else rng.uniform(0, 360)
    colour = hsv(hue, rng.uniform(0.45, 1), rng.uniform(0.6, 1))
    plastic = replace(random_surface(rng, "plain"), colours=(shade(colour, 0.7), colour))
    radius = rng.uniform(2.2, 3.4)
    tight = replace(basket, radius=radius, height=radius * rng.uniform(0.5, 1.2), rim_width=radius * 0.08)
    if rng.random() < 0.25:
        return tight
    return replace(tight, floor=plastic, wall=plastic, rim=plastic, squareness=2.0, narrowness=1.0)


def _refitted(rng: Generator, basket: Basket, place: str) -> Basket:
    if place == "bucket":
        return _bucket(rng, basket)
    if place == "tripod":
        radius = rng.uniform(2.6, 4.6)
        basket = replace(
            basket, radius=radius, height=radius * rng.uniform(0.5, 1.2), rim_width=radius * 0.08
        )
    if place == "tray":
        slats = random_surface(rng, pick(rng, {"planks": 3, "wood": 1, "holes": 2, "plain": 1}))
        basket = replace(
            basket, floor=slats, wall=slats, rim=replace(slats, kind="plain"), coiled_floor=False,
            taper=rng.uniform(0.9, 0.99), squareness=rng.uniform(10, 60), narrowness=rng.uniform(0.55, 1),
            angle=rng.normal(0, 0.2), handles=False,
        )  # fmt: skip
    lining = rng.random()
    if lining < 0.25:
        felt = hsv(
            rng.choice([140, 140, 350, 220]) + rng.normal(0, 12), rng.uniform(0.6, 1), rng.uniform(0.3, 0.7)
        )
        return replace(basket, floor=replace(random_surface(rng, "plain"), colours=(shade(felt, 0.7), felt)))
    return (
        replace(basket, floor=random_surface(rng, "holes"), coiled_floor=False) if lining < 0.35 else basket
    )


def awkward_rig(rng: Generator, width: int, height: int, place: str) -> Scene:
    """An empty scene at one of the `PLACES`."""
    rig = random_rig(rng, width, height, outdoors=place not in _INDOORS)
    view = rig.view
    if place == "lawn":
        grass = replace(random_surface(rng, "grass"), zoom=rng.uniform(18, 55))
        view = replace(
            view, distance=rng.uniform(12, 26), tilt=abs(rng.normal(0, 0.22)), roll=rng.normal(0, 0.2)
        )
        return replace(rig, view=replace(view, centre=(width / 2, height / 2)), basket=None, ground=grass)
    if place == "low":
        return replace(rig, view=replace(view, tilt=np.radians(rng.uniform(36, 52)), roll=rng.normal(0, 0.1)))
    if rig.basket is None:
        return rig
    basket = _refitted(rng, rig.basket, place)
    if place in ("bucket", "tripod"):
        x, y = np.array([width, height]) * rng.uniform(0.4, 0.6, 2)
        view = replace(view, centre=(x, y), distance=basket.radius * rng.uniform(3.2, 6))
    if place == "tripod":
        view = replace(view, tilt=np.radians(rng.uniform(18, 40)), roll=rng.normal(0, 0.15))
    return replace(rig, view=view, basket=basket)


def awkward_overview(rng: Generator, width: int, height: int) -> Scene:
    """A whole tray, bucket or deep basket, perhaps from a tripod; or a lawn with none."""
    rig, place = random_overview(rng, width, height), pick(rng, {"tray": 3, "bucket": 1.5, "tripod": 3})
    if rig.basket is None:
        return rig
    basket = _refitted(rng, rig.basket, place)
    distance = basket.radius * rng.uniform(3.2, 6)
    die_px = height * rng.uniform(0.24, 0.55 if place == "tray" else 0.42) / basket.radius
    x, y = np.array([width, height]) * rng.uniform(0.43, 0.57, 2)
    view = replace(rig.view, distance=distance, die_px=die_px * (1 - basket.height / distance), centre=(x, y))
    if place != "bucket":
        tilt = np.radians(rng.uniform(18, 40) if place == "tripod" else abs(rng.normal(0, 10)))
        rise = view.die_px * basket.height * np.sin(tilt)
        view = replace(view, tilt=tilt, roll=rng.normal(0, 0.1), centre=(x, y + rise * 0.7))
    return replace(rig, view=view, basket=basket)


def home_made(rng: Generator, look: DiceStyle, kind: str) -> DiceStyle:
    """The same dice, made or worn in one of the ways in `_KITS`."""
    if kind == "logo":
        return replace(look, logo=int(rng.integers(1 << 30)), one_growth=1.0)
    if kind == "straight":
        red = rng.random() < 0.5 and float(np.mean(look.body)) > 0.4
        return replace(
            look, straight=(2, 3) if rng.random() < 0.25 else (2,), two_narrowing=rng.uniform(0.65, 1),
            one_colour=hsv(355, 0.9, 0.8) if red else None, one_growth=rng.uniform(1, 2), has_red_four=red,
            pip=hsv(rng.uniform(215, 250), 0.85, rng.uniform(0.2, 0.7)) if red else look.pip,
        )  # fmt: skip
    if kind == "unpainted":
        body = look.body if np.mean(look.body) > 0.2 else hsv(40, rng.uniform(0, 0.3), 0.85)
        return replace(
            look, body=body, pip=shade(body, rng.uniform(0.35, 0.85)), dimple=rng.uniform(0.7, 1.5),
            knots=0.0,
            grain=look.grain * 0.4, one_colour=None, see_through=0.0, pip_radius=max(0.075, look.pip_radius),
            one_growth=rng.choice([1, rng.uniform(1, 2)]), wobble=rng.uniform(0, 0.012),
        )  # fmt: skip
    if kind == "faded" and np.mean(look.body) > 0.2:
        grey = float(np.mean(look.body)) * rng.uniform(0.2, 0.5)
        return replace(look, pip=(grey, grey, grey), grain=look.grain * 0.6, knots=look.knots * 0.6)
    return replace(look, mud=rng.uniform(0.3, 0.7), wobble=rng.uniform(0, 0.015)) if kind == "muddy" else look


def sunk(rng: Generator, cube: Cube) -> Cube:
    """Grass is neither hard nor level."""
    bearing = rng.uniform(0, 7)
    tip = turn((np.cos(bearing), np.sin(bearing), 0), np.radians(abs(rng.normal(0, 6))))
    return replace(cube, rotation=tip @ cube.rotation, centre=cube.centre - (0, 0, rng.uniform(0, 0.2)))


def growth(rng: Generator, scene: Scene) -> list[props.Prop]:
    view, green = scene.view, scene.ground.colours[-1]
    grown = [yard_props.clover(rng, somewhere(rng, view)) for _ in range(rng.poisson(0.9))]
    for _ in range(rng.poisson(2.2)):
        count, spread = int(rng.integers(2, 26)), rng.uniform(0.25, 1.1)
        grown.append(yard_props.daisies(rng, somewhere(rng, view), count, spread))
    if rng.random() < 0.5:
        grown += [
            yard_props.tuft(rng, tuple(c.centre[:2]), green, rng.uniform(0.2, 0.7)) for c in scene.cubes
        ]
    return grown


def things(rng: Generator, scene: Scene, count: int) -> list[props.Prop]:
    """Things that are no dice, lying clear of those that are."""
    makers: list[Callable[[Generator, tuple[float, float]], props.Prop]] = [
        yard_props.board, yard_props.board, yard_props.dominoes, props.clutter,
        yard_props.package, yard_props.package, yard_props.package,
        lambda rng, at: yard_props.shoe(int(rng.integers(1 << 30)), at, *rng.uniform((0, 0.5), (7, 1.3))),
        lambda rng, at: yard_props.bucket(at, any_colour(rng), rng.uniform(0.5, 2), 0.6),
    ]  # fmt: skip
    places = [somewhere(rng, scene.view) for _ in range(count)]
    clear = [at for at in places if all(np.hypot(*(cube.centre[:2] - at)) > 1.5 for cube in scene.cubes)]
    return [makers[rng.integers(len(makers))](rng, at) for at in clear]


def party_light(rng: Generator) -> Light:
    def tint(strength: float) -> tuple[float, float, float]:
        return shade(hsv(rng.uniform(0, 360), rng.uniform(0.3, 0.8), 1), strength)

    return Light(tint(0.3), tuple(Lamp(rng.uniform(0, 7), rng.uniform(0.5, 1.3), tint(1)) for _ in range(2)))


def awkward_throw(rng: Generator, rig: Scene, place: str, count: int, kit: str | None = None) -> Scene:
    """Up to `count` dice on an `awkward_rig`, of any kit unless one is named."""
    look = random_look(rng, wooden=rng.random() < (0.25 if place in _INDOORS else 0.85))
    look = home_made(rng, look, kit or pick(rng, _KITS))
    count = int(rng.integers(2)) if place == "junk" else count
    scene = random_throw(rng, rig, count, look, _HABITS.get(place, Habits()))
    cubes = scene.cubes
    if look.logo is not None:  # shown far more often than one time in six
        cubes = tuple(
            replace(c, look=replace(look, logo_value=c.value)) if rng.random() < 0.4 else c for c in cubes
        )
    scene, litter = replace(scene, cubes=cubes), list(scene.props)
    if place == "lawn":
        scene = replace(
            scene, cubes=tuple(sunk(rng, c) for c in cubes), light=random_light(rng, pick(rng, DAYS))
        )
        litter = growth(rng, scene) + [prop for prop in litter if prop.is_hand or rng.random() < 0.3]
    if rig.basket is None:
        litter += things(rng, scene, rng.poisson(9 if place == "junk" else 0.8))
    if place != "low" and rng.random() < (0.14 if place == "lawn" else 0.03):
        above = min(rig.view.distance * 0.35, rig.basket.height + 0.2 if rig.basket else 1.6)
        at, stride = somewhere(rng, rig.view), rng.uniform(-1, 1)
        litter.append(yard_props.person(int(rng.integers(1 << 30)), at, rng.uniform(0, 7), stride, above))
    light = party_light(rng) if rng.random() < 0.05 else scene.light
    return replace(scene, props=tuple(litter), light=light)
