class Turret {}
