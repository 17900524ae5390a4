#include "store/cache.hpp"

#include <fstream>

#include <descry/archive.hpp>
#include <descry/parallel.hpp>
#include <descry/random.hpp>

#include "framework/toybox.hpp"

namespace descry::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> chunks_in(const fs::path& folder) {
  std::vector<fs::path> chunks;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".chunk") chunks.push_back(entry);
  }
  return chunks;
}

Json answers_in(const Json& results) { return column(results["variants"], "confusion"); }

TEST_CASE_METHOD(Toybox, "a second run, or another classifier, skips the descriptors") {
  const Json first = json({"evaluate", "toy", "--set", "data.noise=0.5"});
  CHECK(total(first, "features", "calls") == 24);
  const Json second = json({"evaluate", "toy", "--set", "data.noise=0.5"});
  CHECK(total(second, "features", "calls") == 0);
  CHECK(total(second, "features", "cached") == 24);
  CHECK(total(second, "label", "fits") == 0);
  CHECK(answers_in(second) ==
        answers_in(json({"evaluate", "toy", "--set", "data.noise=0.5", "--no-cache"})));
  CHECK(second["variants"][0]["seconds_per_sample"] == first["variants"][0]["seconds_per_sample"]);

  const Json third =
      json({"evaluate", "toy", "--set", "data.noise=0.5", "--set", "label.bias=0.1"});
  CHECK(total(third, "features", "calls") == 0);
  CHECK(total(third, "label", "fits") == 10);
}

TEST_CASE_METHOD(Toybox, "a variant added to a study is all that is computed") {
  write("study.yaml", "extends: toy\nvariants: {a: {}, b: {features.scale: 2}}");
  const Json both = json({"compare", "study.yaml"});
  CHECK(total(both, "data", "calls") == 24);
  CHECK(total(both, "move", "calls") == 24);
  write("p.yaml", "extends: study\nvariants:\n  c: {features.scale: 3}\n");
  const Json more = json({"compare", "p.yaml"});
  CHECK(more["variants"].size() == 3);
  CHECK(total(more, "features", "calls") == 24);
  CHECK(total(more, "label", "fits") == 10);
}

TEST_CASE_METHOD(Toybox,
                 "a changed file, label, parameter, seed or plugin build misses the cache") {
  const auto put = [&](const std::string& name, int x) {
    write("data/" + name + ".xyz", std::to_string(x) + " 0 1\n0 1 1\n0 0 2\n");
  };
  for (int i = 0; i < 4; ++i) put((i < 2 ? "a/" : "b/") + std::to_string(i), i * i + 1);
  const auto run = [&](Words options = {}) {
    options.insert(options.begin(), {"evaluate", "toy", "--data", "data"});
    return json(options);
  };
  const auto calls = [&](Words options = {}) {
    return total(run(std::move(options)), "features", "calls");
  };
  REQUIRE(calls() == 4);
  REQUIRE(calls() == 0);

  const auto written = fs::last_write_time(path() / "data/a/0.xyz");
  put("a/0", 3);
  fs::last_write_time(path() / "data/a/0.xyz", written);
  CHECK(calls() == 1);
  fs::rename(path() / "data/b", path() / "data/c");
  const Json relabelled = run();
  CHECK(total(relabelled, "features", "calls") == 0);
  CHECK(total(relabelled, "label", "fits") == 4);
  CHECK(calls({"--set", "move.by=1 mm"}) == 4);
  CHECK(calls({"--set", "data.unit=cm"}) == 4);
  CHECK(calls({"--seed", "1"}) == 4);
  environment["DESCRY_PLUGIN_PATH"] =
      write("toys.so", read_file(toy_folder + "/toys.so") + "rebuilt");
  CHECK(calls() == 4);
}

TEST_CASE_METHOD(Toybox, "a damaged or unwritable cache changes no result") {
  const Words command{"evaluate", "toy", "--set", "data.noise=0.5"};
  const Json expected = answers_in(json(command));
  for (const fs::path& chunk : chunks_in(path() / "cache")) {
    std::string bytes = read_file(chunk);
    for (std::size_t i = 0; i < bytes.size() / 2; i += 7) ++bytes[i];
    write_file(chunk, bytes);
  }
  const Json repaired = json(command);
  CHECK(total(repaired, "features", "calls") > 0);
  CHECK(answers_in(repaired) == expected);
  CHECK(total(json(command), "features", "calls") == 0);

  for (const fs::path& chunk : chunks_in(path() / "cache"))
    fs::resize_file(chunk, fs::file_size(chunk) % 40);
  CHECK(answers_in(json(command)) == expected);

  environment["DESCRY_CACHE_DIR"] = path() / "toy.yaml/cache";
  CHECK(answers_in(json(command)) == expected);
  CHECK_THAT(descry(command).err, mentions("not cached"));
}

TEST_CASE_METHOD(Toybox, "the cache keeps to its limit, and removes only its own files") {
  const fs::path letter = write("cache/0123456789abcdef/letter.txt", "keep me");
  for (std::uint64_t run = 0; run < 20; ++run) {
    Cache cache(path() / "cache", 10'000);
    cache.put({run, 1}, std::string(2000, 'x'));
  }
  Cache cache(path() / "cache", 10'000);
  CHECK(cache.trim(UINTMAX_MAX).bytes <= 10'000);
  CHECK(cache.trim(UINTMAX_MAX).files == 4);
  CHECK(json({"cache", "--clear"})["bytes"] == 0);
  CHECK(chunks_in(path() / "cache").empty());
  CHECK(fs::exists(letter));
}

TEST_CASE_METHOD(Toybox, "large entries that many threads put are all found again") {
  const auto entry = [](std::size_t i) { return std::string(300'000 + i, static_cast<char>(i)); };
  Cache cache(path() / "cache");
  parallel_each(100, [&](std::size_t i) { cache.put({i % 2, i}, entry(i)); });
  cache.flush();
  Cache later(path() / "cache");
  for (std::size_t i = 0; i < 100; ++i) {
    CHECK((cache.get({i % 2, i}) == entry(i) && later.get({i % 2, i}) == entry(i)));
  }
}

TEST_CASE("the hash of parts is that of the whole") {
  const std::string text = to_bytes(Random(1).choose(2000, 1'000'000));
  for (const std::size_t size : {0, 3, 100, 240, 241, 1024, 8000}) {
    const std::string_view whole(text.data(), size);
    CHECK(hash_parts({whole.substr(0, size / 3), "", whole.substr(size / 3)}) == hash_bytes(whole));
  }
}

}  // namespace
}  // namespace descry::test
