#include <algorithm>
#include <set>

#include "report/exhibits.hpp"
#include "report/picture/scene.hpp"
#include "runtime/pass.hpp"

namespace descry::report {
namespace {

constexpr std::size_t most_pictured_variants = 16;
constexpr int thumbnail_pixels = 180;

/// Objects take turns, or the views of one would fill the list.
std::vector<const Outcome*> worst_mistakes(const Evaluation& evaluation, std::size_t variant,
                                           std::size_t count) {
  std::vector<const Outcome*> wrong;
  for (const Outcome& each : evaluation.scores[variant].outcomes) {
    if (each.predicted >= 0 && each.predicted != each.truth) wrong.push_back(&each);
  }
  std::ranges::stable_sort(wrong, std::greater{}, &Outcome::probability);
  std::set<std::string> objects;
  std::erase_if(wrong, [&](const Outcome* each) {
    const Sample& sample = evaluation.data.samples[each->sample];
    return objects.size() == count ||
           !objects.insert(sample.group.empty() ? sample.id : sample.group).second;
  });
  return wrong;
}

/// The cloud as it was tested, but still as the camera saw it.
int pictured_node(const Evaluation& evaluation, std::size_t variant, int seed) {
  int last = 0;
  for (const int node : untrained_nodes(evaluation, variant, seed, Cloud::type)) {
    if (evaluation.planned.plan.nodes[node].type().kind == "aligner") break;
    last = node;
  }
  return last;
}

/// A child made further down is pictured by its parent.
std::string thumbnail_of(const Result& result, const std::string& suffix) {
  for (const Item& item : result.items) {
    if (!(suffix + '#').starts_with(item.suffix + '#')) continue;
    if (const auto scene = picture::scene_of(item.value))
      return picture::base64(picture::thumbnail(*scene, thumbnail_pixels).png());
  }
  return "";
}

}  // namespace

void add_mistakes(Json& results, const Evaluation& evaluation, const Spec& spec) {
  if (spec.mistakes == 0) return;
  Run run(evaluation.planned.plan, evaluation.data,
          {.seed = evaluation.run.options.seed, .keep_going = true});
  std::vector<std::size_t> variants = family_leaders(evaluation);
  variants.resize(std::min(variants.size(), most_pictured_variants));

  std::map<std::tuple<int, std::uint32_t, std::string>, std::size_t> picture_of;
  std::vector<Want> wants;
  std::vector<std::string> suffixes;
  for (const std::size_t variant : variants) {
    Json& mistakes = results["variants"][variant]["mistakes"] = Json::array();
    for (const Outcome* each : worst_mistakes(evaluation, variant, spec.mistakes)) {
      const int step = run.add_step(pictured_node(evaluation, variant, each->seed), none);
      const auto [picture, is_new] =
          picture_of.insert({{step, each->sample, each->suffix}, wants.size()});
      if (is_new) {
        wants.push_back({step, {each->sample}});
        suffixes.push_back(each->suffix);
      }
      mistakes.push_back({{"sample", evaluation.data.samples[each->sample].id + each->suffix},
                          {"truth", each->truth},
                          {"predicted", each->predicted},
                          {"probability", each->probability},
                          {"picture", picture->second}});
    }
  }
  std::vector<std::string> pictures(wants.size());
  pass(run, "", wants, [&](std::size_t want, std::uint32_t, const Result& result) {
    pictures[want] = thumbnail_of(result, suffixes[want]);
  });
  results["pictures"] = pictures;
}

}  // namespace descry::report
