#include "range_files.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  descry::write_file("test-data/ball/one.range", "3 100\n0 2000 0\n");
  const descry::Stage source = descry::Harness::of<RangeFiles>({{"path", "test-data"}}).stage;
  const descry::Sample sample = source.list().samples.at(0);
  assert(sample.id == "ball/one" && sample.label == "ball");
  const std::vector<descry::Vec3> points{{0, 0, 2}};
  assert(source.load(sample).as<descry::Cloud>().points == points);
}
