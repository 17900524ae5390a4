#include "benchmarks/learners.hpp"

#include <cstdlib>
#include <sstream>

#include <fmt/core.h>

#include "support/folder.hpp"

namespace descry::bench {

PeerResult scikit_learn(const std::string& method, int size, const TrainAndTest& data) {
  const test::Folder folder;
  for (const auto& [name, side] : {std::pair{"train.npy", &data.train}, {"test.npy", &data.test}}) {
    LocalFeatures table;
    for (std::size_t i = 0; i < side->vectors.size(); ++i) {
      std::vector<float> row = side->vectors[i].values;
      row.push_back(static_cast<float>(side->labels[i]));
      table.add({}, row);
    }
    folder.write(name, table.exported().bytes);
  }
  const std::string command = fmt::format(
      "/usr/bin/python3 '{0}/tests/benchmarks/scikit_learn.py' {1} {2} '{3}' >'{3}/out'",
      DESCRY_SOURCE_DIR, method, size, folder.path().string());
  if (std::system(command.c_str()) != 0) throw Error("scikit-learn failed: " + command);
  PeerResult result;
  std::istringstream(read_file(folder / "out")) >> result.fit >> result.predict >> result.quality;
  return result;
}

std::vector<LocalFeatures> local_features(const std::string& name,
                                          const std::vector<test::LoadedSample>& samples) {
  std::vector<LocalFeatures> features;
  for (const test::LoadedSample& sample : samples) {
    const auto normals = test::stage("normals").run<Normals>(sample.value);
    const auto keypoints = test::stage("iss").run<Keypoints>(sample.value);
    const Harness descriptor = test::stage(name);
    features.push_back(name == "usc"
                           ? descriptor.run<LocalFeatures>(sample.value, keypoints)
                           : descriptor.run<LocalFeatures>(sample.value, normals, keypoints));
  }
  return features;
}

}  // namespace descry::bench
