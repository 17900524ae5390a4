// The fusion pipelines through the program, from files to labels, beside one step of PCL's.

#include <sys/resource.h>

#include "benchmarks/benchmark.hpp"
#include "support/program.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

double seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) { return time.tv_sec + 1e-6 * time.tv_usec; };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

/// The processor time of one call of the program, on one thread and with no cache.
double program_seconds(const test::Workplace& place, test::Workplace::Words call) {
  call.insert(call.end(), {"--threads", "1", "--no-cache"});
  const double before = seconds_of_children();
  place.json(call);
  return seconds_of_children() - before;
}

/// PCL's mean time for a cloud: for its normals, or for FPFH at its ISS keypoints given both.
double pcl_seconds(const std::string& folder, std::size_t step, bool fpfh) {
  Harness stage = test::stage(fpfh ? "pcl.fpfh" : "pcl.normals");
  std::vector<std::pair<double, std::vector<Value>>> calls;
  for (const test::LoadedSample& sample : test::load(folder, step)) {
    std::vector<Value> inputs{sample.value};
    if (fpfh) {
      for (const char* name : {"normals", "iss"})
        inputs.push_back(test::stage(name).transform({sample.value}));
    }
    calls.emplace_back(resolution(sample.cloud()), inputs);
  }
  const double total = bench::seconds([&] {
    for (const auto& [pcr, inputs] : calls) {
      stage.resolution = pcr;
      stage.transform(inputs);
    }
  });
  return total / static_cast<double>(calls.size());
}

double sample_count(const std::string& folder) {
  return static_cast<double>(
      test::stage("dataset", {{"path", folder}}).stage.list().samples.size());
}

const bench::Group fusion_pipelines("fusion", [] {
  const test::Workplace place;
  const std::string shapes = test::shared("data/modelnet10");
  bench::report("fusion-shapes: read, train and test ModelNet10",
                program_seconds(place, {"evaluate", "fusion-shapes", "--data", shapes}),
                "pcl.fpfh, from every 200th shape",
                sample_count(shapes) * pcl_seconds(shapes, 200, true));

  const std::string views = test::shared("data/washington-300"), model = place / "views.model";
  place.json({"train", "fusion-views", "--data", views, "-o", model});
  bench::report("fusion-views: file to label, Washington views",
                program_seconds(place, {"predict", model, views}) / sample_count(views),
                "pcl.normals, every 7th view", pcl_seconds(views, 7, false));
});

}  // namespace
}  // namespace descry
