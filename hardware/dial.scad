// A case for the Pico dial, in millimetres. docs/hardware.md is the build guide.
// openscad -D 'part="lid"' -o lid.stl dial.scad

part = "assembly"; // [assembly, base, lid]

// The LED ring's outer and inner diameters. Measure yours: rings of 16 range from 44 to 72
ring = [45, 31];
// The encoder's threaded bush
bush = 7;
// The gap on each side of a joint
play = 0.15;

/* [Hidden] */
$fn = 64;
wall = 2;
pico = [51, 21];
inside = max(ring[0] + 10, 62);
height = 26;
top = 3;
window = 0.6; // thin enough for the ring to glow through
lift = 3; // room for solder under the board
pico_x = sqrt(pow(inside / 2, 2) - pow(pico.y / 2, 2)) - pico.x / 2 - 0.3;
assert(ring[1] > bush + 14, "The encoder does not fit inside that ring");

module tube(outer, inner, tall) {
    linear_extrude(tall) difference() {
        circle(d = outer);
        circle(d = inner);
    }
}

module base() {
    difference() {
        cylinder(h = height, d = inside + 2 * wall);
        translate([0, 0, wall]) cylinder(h = height, d = inside);
        translate([inside / 2, 0, wall + lift + 2.3]) cube([14, 12.5, 8.5], center = true);
    }
    // Pegs for the Pico's four 2.1 mm holes.
    for (x = [-23.5, 23.5], y = [-5.7, 5.7]) translate([pico_x + x, y, wall - 0.1]) {
        cylinder(h = lift + 0.1, d = 3.6, $fn = 16);
        cylinder(h = lift + 2.6, d = 1.8, $fn = 12);
    }
}

// As it prints: face down.
module lid() {
    difference() {
        cylinder(h = top, d = inside + 2 * wall);
        translate([0, 0, window]) tube(ring[0] + 2 * play, ring[1] - 2 * play, top);
        translate([0, 0, -1]) cylinder(h = top + 2, d = bush + 2 * play);
        translate([0, 0, 1.6]) linear_extrude(top) square([14, 12.6], center = true); // keeps the encoder from turning
    }
    translate([0, 0, top - 0.1]) tube(inside - 2 * play, inside - 3, 5);
}

module assembly() {
    color("#46505c") base();
    color("#1d7a46") translate([pico_x, 0, wall + lift + 0.5]) cube([pico.x, pico.y, 1], center = true);
    color("#f0ece0") translate([0, inside + 14, 0]) lid();
}

if (part == "base") base();
else if (part == "lid") lid();
else assembly();
