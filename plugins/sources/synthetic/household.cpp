#include "synthetic/household.hpp"

#include <map>
#include <numbers>

#include "synthetic/solids.hpp"

// Sizes are in centimetres here. Their ranges overlap between classes on purpose, as real ones do:
// a jar can pass for a can, a book for a box, and a mug for a cup when its handle is hidden.
// Random numbers are drawn in declarations or braces, where their order is defined.

namespace descry {
namespace {

Vec3 vertex_at(double x, double y, double z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

Mesh block(double length, double width, double height, double squareness, double bevel) {
  const double half = length / 2;
  return turned({{0, 0},
                 {half - bevel, 0},
                 {half, bevel},
                 {half, height - bevel},
                 {half - bevel, height},
                 {0, height}},
                {width / length, squareness});
}

/// An open vessel with the given outer wall, from its foot to its rim.
Mesh vessel(const std::vector<Ring>& wall, double thickness, Section section = {}) {
  const Ring rim = wall.back();
  std::vector<Ring> outline{{0, 0}};
  outline.insert(outline.end(), wall.begin(), wall.end());
  for (std::size_t i = wall.size(); i-- > 0;) {
    outline.push_back({wall[i].radius * (1 - thickness / rim.radius),
                       thickness + wall[i].height * (1 - thickness / rim.height)});
  }
  outline.push_back({0, thickness});
  return turned(outline, section);
}

/// A body that narrows at its shoulder to a neck with a cap.
Mesh capped(Ring body, double shoulder, Ring neck, double waist, Section section) {
  const auto [radius, height] = body;
  const double cap = height + shoulder + neck.height, top = cap + 1.3, lid = neck.radius + 0.2;
  std::vector<Ring> outline = smoothed({{0.85 * radius, 0},
                                        {radius, 0.4},
                                        {waist * radius, height / 2},
                                        {radius, height},
                                        {neck.radius, height + shoulder},
                                        {neck.radius, cap}});
  outline.insert(outline.begin(), {0, 0});
  outline.insert(outline.end(), {{lid, cap}, {lid, top}, {0, top}});
  return turned(outline, section);
}

Mesh book(Random& random) {
  const double length = random.uniform(15, 24), width = length * random.uniform(0.6, 0.8);
  const double height = random.uniform(1.2, 5), wedge = random.uniform(0, 0.15);
  return warped(block(length, width, height, 60, 0.1),
                [&](Vec3 p) { return vertex_at(p.x, p.y, p.z * (1 + wedge * p.y / width)); });
}

Mesh bottle(Random& random) {
  const Ring body{random.uniform(2.6, 4.2), random.uniform(8, 17)};
  const Ring neck{random.uniform(1, 2), random.uniform(0.5, 5)};
  const double shoulder = random.uniform(1.5, 6), waist = random.uniform(0.85, 1.05);
  const bool flat = random.uniform() < 0.35;
  return capped(body, shoulder, neck, waist,
                flat ? Section{random.uniform(0.55, 0.8), 3} : Section{});
}

Mesh bowl(Random& random) {
  const double radius = random.uniform(5.5, 10), height = radius * random.uniform(0.4, 0.95);
  const double foot = radius * random.uniform(0.35, 0.55), belly = random.uniform(0.75, 1);
  return vessel(smoothed({{foot, 0}, {belly * radius, 0.25 * height}, {radius, height}}), 0.4);
}

Mesh box(Random& random) {
  const double length = random.uniform(9, 20), width = length * random.uniform(0.3, 0.8);
  const double height = random.uniform(4, 22);
  return block(length, width, height, 60, 0.1);
}

Mesh can(Random& random) {
  const double radius = random.uniform(2.8, 5), height = random.uniform(5, 14);
  const bool for_drinks = random.uniform() < 0.4;
  const double rim = for_drinks ? 0.83 * radius : radius, taper = for_drinks ? 1.3 : 0.3;
  return turned({{0, 0},
                 {rim, 0},
                 {radius, taper / 2},
                 {radius, height - taper},
                 {rim, height},
                 {rim - 0.2, height},
                 {rim - 0.3, height - 0.4},
                 {0, height - 0.4}});
}

Mesh cup(Random& random) {
  const double radius = random.uniform(3.3, 5.2), height = random.uniform(6, 13);
  const double foot = radius * random.uniform(0.6, 0.95), belly = random.uniform(0.95, 1.12);
  return vessel(smoothed({{foot, 0}, {belly * (foot + radius) / 2, height / 2}, {radius, height}}),
                0.25);
}

Mesh fruit(Random& random) {
  const double radius = random.uniform(3, 4.6), height = radius * random.uniform(1.6, 2.5);
  const double top = height > 2.2 * radius ? random.uniform(0.3, 0.6) : random.uniform(0.75, 0.95);
  const double dimple = random.uniform(0, 0.15), lean = random.uniform(0, 0.15);
  const Mesh upright = turned(smoothed({{0, 0},
                                        {0.6 * radius, 0},
                                        {1.05 * radius, 0.3 * height},
                                        {1.05 * top * radius, 0.75 * height},
                                        {0.5 * top * radius, 1.03 * height},
                                        {0, (1 - dimple) * height}}),
                              {random.uniform(0.88, 1)});
  return warped(upright,
                [&](Vec3 p) { return vertex_at(p.x + lean * p.z * p.z / height, p.y, p.z); });
}

Mesh jar(Random& random) {
  const Ring body{random.uniform(3, 5), random.uniform(4, 12)};
  const Ring neck{body.radius * random.uniform(0.6, 0.93), 0.3};
  const double shoulder = random.uniform(0.5, 2), waist = random.uniform(0.98, 1.08);
  return capped(body, shoulder, neck, waist, {1, random.uniform() < 0.2 ? 3.5 : 2});
}

Mesh mouse(Random& random) {
  const double half = random.uniform(4.3, 6.3), height = random.uniform(2.8, 4.4);
  const double slope = random.uniform(0.1, 0.35), taper = random.uniform(0, 0.15);
  std::vector<Ring> outline =
      smoothed({{0.92 * half, 0}, {1.04 * half, 0.4 * height}, {0.6 * half, height}, {0, height}});
  outline.insert(outline.begin(), {0, 0});
  const Mesh dome = turned(outline, {random.uniform(0.52, 0.68), random.uniform(2.2, 3.2)});
  return warped(dome, [&](Vec3 p) {
    return vertex_at(p.x, p.y * (1 - taper * p.x / half), p.z * (1 - slope * p.x / half));
  });
}

Mesh mug(Random& random) {
  const double radius = random.uniform(3.6, 5), height = random.uniform(7, 12);
  const double foot = radius * random.uniform(0.75, 1), middle = (foot + radius) / 2;
  const double reach = random.uniform(2.2, 3.6), span = height * random.uniform(0.24, 0.34);
  Mesh mesh = vessel(smoothed({{foot, 0}, {1.04 * middle, height / 2}, {radius, height}}), 0.45);

  // The handle is a rod bent into half an ellipse.
  constexpr int joints = 10;
  std::vector<Ring> rod;
  for (int i = 0; i <= joints; ++i) rod.push_back({0.45, std::numbers::pi * i / joints});
  append(mesh, warped(turned(rod, {1.6}), [&](Vec3 p) {
           const double z = 0.52 * height - (span + p.x) * std::cos(p.z);
           const double wall = foot + (radius - foot) * z / height - 0.15;
           return vertex_at(wall + (reach + p.x) * std::sin(p.z), p.y, z);
         }));
  return mesh;
}

Mesh pen(Random& random) {
  const double radius = random.uniform(0.45, 0.95), length = random.uniform(11, 15);
  const double tip = random.uniform(0.8, 2.2), cap = length * random.uniform(0.6, 0.75);
  const double thick = radius * random.uniform(1, 1.25);
  Mesh upright = turned({{0, 0},
                         {0.2 * radius, 0},
                         {radius, tip},
                         {radius, cap},
                         {thick, cap},
                         {thick, length - 0.2},
                         {0.7 * thick, length},
                         {0, length}});
  const Mesh clip = turned({{0, cap}, {0.2, cap}, {0.2, length - 0.5}, {0, length - 0.5}});
  append(upright, warped(clip, [&](Vec3 p) { return vertex_at(p.x, p.y + thick, p.z); }));
  return warped(upright, [&](Vec3 p) { return vertex_at(p.z - length / 2, p.y, thick - p.x); });
}

Mesh plate(Random& random) {
  const double radius = random.uniform(8, 13), height = random.uniform(1.3, 4);
  const double well = radius * random.uniform(0.5, 0.7), lip = random.uniform(0.5, 0.9);
  const Section section{1, random.uniform() < 0.2 ? 4. : 2.};
  return vessel(smoothed({{well, 0}, {(2 * well + radius) / 3, lip * height}, {radius, height}}),
                0.4, section);
}

const std::map<std::string, Mesh (*)(Random&)>& household_makers() {
  static const std::map<std::string, Mesh (*)(Random&)> makers{
      {"book", book},   {"bottle", bottle}, {"bowl", bowl},   {"box", box},
      {"can", can},     {"cup", cup},       {"fruit", fruit}, {"jar", jar},
      {"mouse", mouse}, {"mug", mug},       {"pen", pen},     {"plate", plate}};
  return makers;
}

}  // namespace

std::vector<std::string> household_classes() {
  std::vector<std::string> names;
  for (const auto& [name, maker] : household_makers()) names.push_back(name);
  return names;
}

Mesh household_object(const std::string& name, Random random) {
  return warped(household_makers().at(name)(random), [](Vec3 p) { return 0.01F * p; });
}

}  // namespace descry
