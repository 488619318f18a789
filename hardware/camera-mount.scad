// A camera mount in three printed parts, joined by two lengths of 12 mm dowel: a foot, an elbow
// and a head. The upright dowel is 400 mm long and the arm 250 mm. See docs/players/camera.md.
// Export one part with: openscad -D 'part="head"' -o head.stl camera-mount.scad

part = "all";  // [all, foot, elbow, head, assembled]
dowel = 12.3;  // with room to slide
wall = 4;
grip = 30;     // how far a dowel goes into a part
screw = 2.8;   // an M3 screw cuts its own thread, and pinches the dowel
$fn = 48;

side = dowel + 2 * wall;

module socket(length) {
    cylinder(d = dowel, h = length);
    translate([0, 0, grip / 2]) rotate([90, 0, 0]) cylinder(d = screw, h = side);
}

// Clamp it to the table: slaps shake a foot that only stands there.
module foot() difference() {
    union() {
        translate([-70, -40, 0]) cube([100, 80, 6]);
        cylinder(d1 = 2 * side, d2 = side, h = 6 + grip);
    }
    translate([0, 0, 6]) socket(grip + 1);
}

// The upright goes right through, so the height can be set.
module elbow() difference() {
    translate([-side / 2, -side / 2, 0]) cube([side + grip, side, side + 10]);
    translate([0, 0, -1]) socket(side + 12);
    translate([side / 2, 0, side / 2 + 5]) rotate([0, 90, 0]) socket(grip + 1);
}

// Takes a Raspberry Pi camera on four M2 screws, or a webcam on its tripod screw.
module head() difference() {
    union() {
        translate([0, -side / 2, 0]) cube([grip + wall, side, side]);
        translate([grip, -16, 0]) cube([50, 32, wall]);
    }
    translate([-1, 0, side / 2]) rotate([0, 90, 0]) socket(grip + 1);
    for (x = [0, 12.5], y = [-10.5, 10.5])
        translate([grip + 14 + x, y, -1]) cylinder(d = 2.2, h = wall + 2);
    translate([grip + 40, 0, -1]) cylinder(d = 6.6, h = wall + 2);
}

if (part == "foot" || part == "all" || part == "assembled") foot();
if (part == "elbow" || part == "all") translate([55, 25, 0]) elbow();
if (part == "head" || part == "all") translate([45, -20, 0]) head();
if (part == "assembled") {
    color("tan") translate([0, 0, 6]) cylinder(d = 12, h = 400);
    translate([0, 0, 340]) elbow();
    color("tan") translate([side / 2, 0, 345 + side / 2]) rotate([0, 90, 0]) cylinder(d = 12, h = 250);
    translate([side / 2 + 250 - grip, 0, 345]) head();
}
