// A dice tray with a camera mast and a diffused lamp, in millimetres. docs/hardware.md is the build guide.
// openscad -D 'part="arm"' -D fov=78 -o arm.stl tray.scad

part = "assembly"; // [assembly, tray, mast, arm, lamp, diffuser]

/* [Camera] */
// The diagonal field of view in degrees, as on the camera's box
fov = 70; // [45:110]
// The picture that Adrenatray asks a camera for
pixels = [1280, 720];

/* [Tray] */
// Inside: across, and from front to back
floor_size = [205, 160];
wall_height = 32;
// How much the camera sees beyond each wall
margin = 15;

/* [Printer] */
bed = 220;
// The gap on each side of a joint
play = 0.2;

/* [Hidden] */
$fn = 32;
wall = 3;
die = 16;
least_die_px = 48;
post = 20;
spigot = 14;
joint = 22;
plate = 5;
lamp_size = [190, 30, 22];
pivot = [lamp_size.y / 2 + 11, 8]; // in the lamp's own y and z
lug_drop = 20;

// The lens goes just high enough to see the whole tray.
mm_per_px = max([for (axis = [0, 1]) (floor_size[axis] + 2 * margin) / pixels[axis]]);
lens_height = mm_per_px * norm(pixels) / 2 / tan(fov / 2);
assert(die / mm_per_px >= least_die_px, "A die would span under 48 px: use a smaller tray or margin");

mast_y = floor_size.y / 2 + wall + post / 2;
mast_length = wall + lens_height - plate - joint - wall_height;
mast_pieces = ceil(mast_length / (bed - joint - 10));
piece = mast_length / mast_pieces;
// A flat die mirrors whatever is twice as far from the middle as it is. From here on, no die mirrors the lamp.
lamp_y = floor_size.y;
lamp_tilt = atan(lamp_y / lens_height);
assert(max(floor_size.x + 2 * wall, floor_size.y + 2 * wall + post, lamp_y + 40) <= bed, "Too large for the bed");
echo(lens_height = lens_height, die_px = die / mm_per_px, mast_pieces = mast_pieces);

module slab(size, radius = 0) {
    linear_extrude(size.z) offset(radius) square([size.x, size.y] - [2, 2] * radius, center = true);
}

module socket() {
    slab([spigot + 2 * play, spigot + 2 * play, joint + 1]);
}

module across(length, diameter) {
    rotate([0, 90, 0]) cylinder(h = length, d = diameter, center = true);
}

module tray() {
    difference() {
        union() {
            slab([floor_size.x + 2 * wall, floor_size.y + 2 * wall, wall_height], 14);
            translate([0, mast_y - 1, 0]) slab([post + 10, post + 2, wall_height]);
        }
        // Upright walls with no fillet at the foot, so that a die cannot rest tilted there.
        translate([0, 0, wall]) slab([floor_size.x, floor_size.y, wall_height], 14 - wall);
        translate([0, mast_y, wall_height - joint]) socket();
    }
}

// Its spigot points down. It prints lying on a side, so that the layers run along it.
module mast() {
    difference() {
        union() {
            slab([post, post, piece]);
            translate([0, 0, 1 - joint]) slab([spigot, spigot, joint]);
        }
        translate([0, 0, piece - joint]) socket();
    }
}

// The lens looks through the origin. The camera lies face down on top, under two cable ties.
module arm() {
    difference() {
        translate([0, 0, -plate]) union() {
            slab([76, 56, plate], 8);
            translate([0, lamp_y / 2 + 4, 0]) slab([post, lamp_y + 8, plate]);
            translate([0, lamp_y / 2 + 18, -8]) slab([6, lamp_y - 24, 9]);
            translate([0, mast_y, -joint]) slab([post, post, joint + 1]);
            translate([0, mast_y, 1 - 2 * joint]) slab([spigot, spigot, joint]);
            hull() for (drop = [1, lug_drop - plate]) translate([0, lamp_y, -drop]) across(6, 11);
        }
        translate([0, 0, -plate - 1]) cylinder(h = plate + 2, d = 36);
        for (x = [-29, 29], y = [-21, 21]) translate([x, y, -plate - 1]) slab([6, 3, plate + 2]);
        translate([0, lamp_y, -lug_drop]) across(10, 3.4);
    }
}

// An LED strip is stuck to its floor. The depth lets the LEDs' spots merge before they reach the diffuser.
module lamp() {
    difference() {
        union() {
            slab(lamp_size);
            translate([3 + play, 0, 0]) cube([6, pivot[0] + 5, pivot[1] + 5]);
        }
        translate([0, 0, 2]) slab(lamp_size - [4, 6, 0]);
        translate([2, 0, lamp_size.z - 3]) slab([lamp_size.x, lamp_size.y - 3, 0.8 + 2 * play]);
        translate([-lamp_size.x / 2, 0, 6]) across(10, 6);
        translate([6, pivot[0], pivot[1]]) across(10, 3.4);
    }
}

module diffuser() {
    slab([lamp_size.x - 2, lamp_size.y - 3 - 2 * play, 0.8]);
}

module assembly() {
    color("#46505c") tray();
    color("#1f6b5a") translate([0, 0, wall]) slab([floor_size.x, floor_size.y, 0.5], 14 - wall);
    for (at = [1:mast_pieces]) color(at % 2 ? "#e0b040" : "#c89830") translate([0, mast_y, wall_height + (at - 1) * piece]) mast();
    translate([0, 0, wall + lens_height]) {
        color("#46505c") arm();
        color("#202020") slab([70, 30, 26], 8);
        translate([0, lamp_y, -lug_drop]) rotate([180 - lamp_tilt, 0, 0]) translate([0, -pivot[0], -pivot[1]]) {
            color("#e0b040") lamp();
            color("white") translate([1, 0, lamp_size.z - 3 + play]) diffuser();
        }
    }
}

if (part == "tray") tray();
else if (part == "mast") translate([0, 0, post / 2]) rotate([90, 0, 0]) mast();
else if (part == "arm") rotate([0, 180, 0]) arm();
else if (part == "lamp") lamp();
else if (part == "diffuser") diffuser();
else assembly();
