#include "cli/audit/specimens.hpp"

#include <algorithm>

#include <descry/features.hpp>

namespace descry::audit {

std::vector<Sample> few_samples(const Stage& source) {
  const std::vector<Sample> all = source.list().samples;
  if (all.empty()) throw Error(source.type().name + " lists no samples");
  std::vector<Sample> few(std::min<std::size_t>(all.size(), 12));
  for (std::size_t i = 0; i < few.size(); ++i) few[i] = all[i * all.size() / few.size()];
  return few;
}

std::vector<Specimen> degenerate_specimens(const Specimen& ordinary) {
  const Cloud& view = ordinary.cloud();
  const Vec3 centre = centroid(view.points);
  const auto step = static_cast<float>(ordinary.resolution);
  const auto grid = [&](int columns, int rows, float spacing) {
    Cloud cloud{.viewpoint = view.viewpoint};
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        cloud.points.push_back(centre + spacing * Vec3{1.F * column, 1.F * row, 0});
      }
    }
    return cloud;
  };

  std::vector<Specimen> specimens;
  const auto add = [&](const char* name, const Cloud& cloud, const auto&... more) {
    Mesh mesh{cloud};
    for (std::uint32_t i = 2; i < cloud.points.size(); ++i) {
      mesh.triangles.push_back({i - 2, i - 1, i});
    }
    specimens.push_back({name,
                         {Value::of(cloud), Value::of(mesh), Value::of(more)...},
                         ordinary.resolution,
                         ordinary.label,
                         ordinary.attributes});
  };
  add("a plane", grid(20, 20, step));
  add("a line", grid(100, 1, step));
  add("copies of one point", grid(100, 1, 0));
  add("two points", grid(2, 1, step));
  add("one point", grid(1, 1, step));
  add("an empty cloud", grid(0, 0, step), Normals{}, Keypoints{});
  add("a cloud with no keypoints", view, Keypoints{});
  add("a cloud with no viewpoint", Cloud{view.points});
  Cloud strayed{.points = view.points, .viewpoint = view.viewpoint};
  strayed.points.push_back(centre + Vec3{300, -200, 1000});
  add("a cloud with one point a kilometre away", strayed);
  return specimens;
}

}  // namespace descry::audit
