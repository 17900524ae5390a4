#include "cli/labelled.hpp"

#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/text.hpp>

#include "cli/console.hpp"
#include "report/picture/colours.hpp"
#include "report/picture/parts.hpp"
#include "report/stage_picture.hpp"

namespace descry {
namespace {

constexpr std::size_t most_drawn_samples = 12;

Cloud points_in(const Value& value) {
  return picture::scene_of(value).value_or(picture::Scene{}).cloud;
}

/// Classes get their colours as they turn up. What is unknown, or not what was sought, is grey.
std::vector<picture::Part> parts_of(const LabelledSample& sample,
                                    const std::vector<std::string>& classes,
                                    std::vector<std::string>& seen) {
  std::vector<picture::Part> parts;
  for (const auto& [suffix, answer] : sample.answers.items()) {
    const std::string label = answer["label"];
    const auto object = std::ranges::find_if(
        sample.objects,
        [own = suffix + '#'](const auto& each) { return own.starts_with(each.first + '#'); });
    if (std::ranges::count(seen, label) == 0) seen.push_back(label);
    const int index = class_index(classes, label);
    const bool is_grey = !answer.value("found", index >= 0);
    parts.push_back(
        {points_in(object == sample.objects.end() ? sample.whole : object->second),
         index < 0 ? label
                   : fmt::format("{} ({:.0f}%)", label, 100 * answer["probability"].get<double>()),
         static_cast<std::uint32_t>(index + 1),
         is_grey ? picture::faint_ink
                 : picture::category_colour(std::ranges::find(seen, label) - seen.begin())});
  }
  return parts;
}

/// One scene is drawn twice, as in the SAP paper: as it was seen, and with its objects coloured.
void add_panels(std::vector<picture::Panel>& panels, const LabelledSample& sample,
                const std::vector<picture::Part>& parts, bool is_scene, bool is_alone) {
  picture::Scene seen = picture::scene_of(sample.whole).value_or(picture::Scene{});
  if (!is_scene) {
    std::vector<std::string> labels;
    std::ranges::transform(parts, std::back_inserter(labels), &picture::Part::text);
    panels.push_back({joined(labels), sample.id, std::move(seen)});
    return;
  }
  picture::Scene coloured = scene_of_parts(seen.cloud, parts);
  seen.tags = coloured.tags;
  if (is_alone) {
    coloured.tags.clear();
    panels.push_back({sample.id, "", std::move(seen)});
  }
  panels.push_back(
      {is_alone ? counted(parts.size(), "object") : sample.id, "", std::move(coloured)});
}

}  // namespace

std::size_t check_labelled_files(const Arguments& arguments, const Data& data) {
  picture::View::parse(arguments.view);
  if (!arguments.labelled_cloud.empty()) {
    picture::check_cloud_name(arguments.labelled_cloud);
    report::check_is_no_sample(arguments.labelled_cloud, data);
    if (data.samples.size() > 1) {
      throw UsageError(
          fmt::format("--labelled-cloud writes one cloud, and there are {}; give one file",
                      counted(data.samples.size(), "sample")));
    }
  }
  if (arguments.picture.empty()) return arguments.labelled_cloud.empty() ? 0 : 1;
  picture::check_picture_name(arguments.picture);
  report::check_is_no_sample(arguments.picture, data);
  if (data.samples.size() > most_drawn_samples)
    tell(fmt::format("Note: The picture shows the first {} samples.", most_drawn_samples));
  return std::min(data.samples.size(), most_drawn_samples);
}

void write_labelled_files(const Arguments& arguments, const std::vector<LabelledSample>& samples,
                          const std::vector<std::string>& classes, bool is_scene) {
  std::vector<std::string> seen;
  std::vector<picture::Panel> panels;
  for (const LabelledSample& sample : samples) {
    if (!sample.whole) continue;
    const std::vector<picture::Part> parts = parts_of(sample, classes, seen);
    if (!arguments.labelled_cloud.empty()) {
      write_file(arguments.labelled_cloud,
                 labelled_cloud(arguments.labelled_cloud, points_in(sample.whole), parts, classes));
    }
    if (!arguments.picture.empty())
      add_panels(panels, sample, parts, is_scene, samples.size() == 1);
  }
  if (panels.empty()) return;
  const std::string model = std::filesystem::path(arguments.request.model).filename();
  sheet_of("Labelled by " + model, panels, picture::View::parse(arguments.view))
      .save(arguments.picture);
}

}  // namespace descry
