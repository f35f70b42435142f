"""Sight and routing worked out cell by cell, the slow and obvious way, to hold the compiled core against."""

from itertools import groupby, pairwise

SOLID = "."


def pair(a, b):
    return frozenset((a, b))


def noisiest(zones, noise):
    top = max((noise.get(zone, 0) for zone in zones), default=0)
    return [zone for zone in zones if noise.get(zone, 0) == top]


class SlowMap:
    """A grid of labels. ``doors`` maps a pair of zones to whether it is open, and may be changed at any time."""

    def __init__(self, cells, rooms=(), openings=(), walls=(), doors=()):
        self.zones = [zone for zone in dict.fromkeys(cell for row in cells for cell in row) if zone != SOLID]
        self.rooms = set(rooms)
        self.openings = {pair(*between) for between in openings}
        self.walls = {pair(*between) for between in walls}
        self.doors = {pair(*door["between"]): door.get("open", False) for door in doors}
        # Each row and column as the zones met along it, in both directions.
        lines = {tuple(zone for zone, _ in groupby(line)) for line in [*cells, *zip(*cells, strict=True)]}
        self.lines = lines | {line[::-1] for line in lines}
        steps = {step for line in self.lines for step in pairwise(line)}
        self.touching = {a: [b for b in self.zones if (a, b) in steps] for a in self.zones}

    @classmethod
    def of(cls, mission):
        board = mission["board"]
        cells = [row.split() for row in board["grid"].strip().splitlines()]
        return cls(cells, *(board.get(key, ()) for key in ("rooms", "openings", "walls")), mission.get("doors", ()))

    def is_open(self, a, b):
        if pair(a, b) in self.doors:
            return self.doors[pair(a, b)]
        if a in self.rooms or b in self.rooms:
            return pair(a, b) in self.openings
        return pair(a, b) not in self.walls

    def neighbors(self, zone, through_doors=False):
        return [
            other
            for other in self.touching[zone]
            if self.is_open(zone, other) or (through_doors and pair(zone, other) in self.doors)
        ]

    def sight(self, zone, sight_from_rooms="adjacent"):
        seen = {zone: 0}
        short = zone in self.rooms and sight_from_rooms == "adjacent"
        rays = [line[start:] for line in self.lines for start, label in enumerate(line) if label == zone]
        for ray in rays:
            for distance, (here, there) in enumerate(pairwise(ray), 1):
                if there == SOLID or not self.is_open(here, there):
                    break
                seen[there] = min(distance, seen.get(there, distance))
                if short or there in self.rooms:
                    break
        return seen

    def distances(self, origin, through_doors=False):
        found, queue = {origin: 0}, [origin]
        for zone in queue:
            for other in self.neighbors(zone, through_doors):
                if other not in found:
                    found[other] = found[zone] + 1
                    queue.append(other)
        return found

    def targets(self, zone, occupied, noise, sight_from_rooms):
        """Where the zombies of a zone want to go, and whether they pretend that the doors are open."""
        if seen := [other for other in self.sight(zone, sight_from_rooms) if other in occupied]:
            return noisiest(seen, noise), False
        if not any(noise.values()):
            return [], False
        reachable = self.distances(zone)
        if heard := [other for other in noisiest(self.zones, noise) if other in reachable]:
            return heard, False
        if prey := [other for other in reachable if other in occupied]:
            return noisiest(prey, noise), False
        return noisiest(self.zones, noise), True

    def routes(self, zone, occupied, noise, sight_from_rooms="adjacent"):
        targets, through_doors = self.targets(zone, occupied, noise, sight_from_rooms)
        if zone in targets or zone in occupied:
            return []
        fields = [self.distances(target, through_doors) for target in targets]
        return [
            step
            for step in self.neighbors(zone)
            if any(zone in field and field[step] == field[zone] - 1 for field in fields)
        ]
