#include "face_camera.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  const descry::Cloud view{.points = {{3, 1, 4}, {3, -1, 4}}, .viewpoint = descry::Vec3{}};
  const auto aligned = descry::Harness::of<FaceCamera>().run<descry::Cloud>(view);
  assert(norm(*aligned.viewpoint - descry::Vec3{0, 0, -5}) < 1e-5);
  assert(norm(aligned.points[0] - descry::Vec3{0, 1, 0}) < 1e-5);
}
