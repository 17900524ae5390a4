#include "cli/ranking.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "cli/console.hpp"

namespace descry {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

constexpr std::size_t most_ranked_rows = 40;

const std::vector<std::pair<std::string, std::string>> rate_titles{
    {"accuracy", "accuracy"},
    {"mean_recall", "mean recall"},
    {"macro_f1", "macro F1"},
    {"top3", "top-3"},
    {"binary_rate", "binary rate"},
    {"exact_rate", "exact rate"},
    {"false_positive_rate", "false positives"}};

std::string rate_text(const Json& variant, const std::string& key) {
  std::string text = percent(variant[key]);
  if (variant.contains("spread") && variant["spread"].contains(key)) {
    text += fmt::format(" ± {:.1f}", 100 * variant["spread"][key].get<double>());
  }
  return text;
}

std::string interval_text(const Json& variant) {
  const std::array<double, 2> interval = variant["interval"];
  return fmt::format("{:.1f} to {:.1f}", 100 * interval[0], 100 * interval[1]);
}

std::string heading(const Json& results) {
  const std::size_t seeds = results["seeds"].size();
  return printable(fmt::format(
             "{}: {} of {} in {}; {}{}", results["name"].get<std::string>(),
             counted(results["samples"], "sample"), counted(results["data"]["objects"], "object"),
             counted(results["classes"].size(), "class", "classes"),
             results["protocol"].get<std::string>(),
             seeds > 1 ? fmt::format("; mean ± standard deviation over {} seeds", seeds) : "")) +
         "\n\n";
}

/// What else a reader of one variant's score must know.
std::string remarks(const Json& variant) {
  std::vector<std::string> parts;
  if (variant["failures"] > 0)
    parts.push_back(counted(variant["failures"], "failure") + " counted as wrong");
  if (variant["skipped"] > 0)
    parts.push_back(counted(variant["skipped"], "test sample") + " skipped");
  for (const Json& tuned : variant.value("tuned", Json::array())) {
    std::vector<std::string> choices;
    for (const auto& [axis, choice] : tuned["choice"].items())
      choices.push_back(axis + "=" + choice.get<std::string>());
    parts.push_back(
        fmt::format("`tune` chose {} in {}", joined(choices), counted(tuned["splits"], "split")));
  }
  return parts.empty()
             ? ""
             : printable(variant["name"].get<std::string>() + ": " + joined(parts, "; ")) + ".\n";
}

std::string one_variant_text(const Json& results) {
  const Json& variant = results["variants"][0];
  TextRows classes{{"class", "recall", "precision"}};
  const auto rate = [](const Json& value) { return value.is_null() ? "-" : percent(value); };
  for (std::size_t i = 0; i < results["classes"].size(); ++i) {
    classes.push_back(
        {results["classes"][i], rate(variant["recall"][i]), rate(variant["precision"][i])});
  }
  TextRows figures;
  for (const auto& [key, title] : rate_titles) {
    if (!variant.contains(key)) continue;
    figures.push_back({title, rate_text(variant, key),
                       results["metric"] == key ? "95% interval " + interval_text(variant) : ""});
  }
  figures.push_back({"time a sample", duration(variant["seconds_per_sample"]),
                     fmt::format("{:.3g} million points a second",
                                 variant["points_per_second"].get<double>() / 1e6)});
  return table(classes, "lrr") + "\n" + table(figures, "lrl") + remarks(variant);
}

std::string ranking_text(const Json& results) {
  std::vector<const Json*> ranked(results["variants"].size());
  for (const Json& variant : results["variants"])
    ranked[variant["rank"].get<std::size_t>() - 1] = &variant;
  TextRows rows{{"", "", "variant"}};
  std::string footnotes;
  bool any_chosen = false;
  std::size_t left_out = 0;
  for (const Json* each : ranked) {
    const Json& variant = *each;
    const bool is_chosen = variant["chosen_on_test"];
    if (rows.size() > most_ranked_rows && !is_chosen) {
      ++left_out;
      continue;
    }
    any_chosen = any_chosen || is_chosen;
    const bool is_tied = variant["tied_with_best"] && each != ranked.front();
    rows.push_back({json_text(variant["rank"]),
                    std::string(is_tied ? "=" : "") + (is_chosen ? "*" : ""), variant["name"]});
    for (const auto& [key, title] : std::span(rate_titles).first(4)) {
      rows.back().push_back(rate_text(variant, key));
      if (results["metric"] == key) rows.back().push_back(interval_text(variant));
    }
    rows.back().push_back(duration(variant["seconds_per_sample"]));
    footnotes += remarks(variant);
  }
  for (const auto& [key, title] : std::span(rate_titles).first(4)) {
    rows.front().push_back(title);
    if (results["metric"] == key) rows.front().emplace_back("95% interval");
  }
  rows.front().emplace_back("a sample");

  std::string text = table(rows, "rllrrrrrr");
  if (left_out > 0) text += fmt::format("and {} more; --out DIR writes them all\n", left_out);
  const auto ties = [](const Json* each) { return (*each)["tied_with_best"].get<bool>(); };
  text +=
      std::ranges::count_if(ranked, ties) > 1
          ? "\n= cannot be told from the best (paired test over objects, 5% level)\n"
          : "\nThe best is better than each of the others (paired test over objects, 5% level).\n";
  if (any_chosen)
    text +=
        "* best of its grid, chosen on the test data, so too high; `tune:` gives an honest score\n";
  return text + footnotes;
}

}  // namespace

std::string results_text(const Json& results) {
  return heading(results) +
         (results["variants"].size() == 1 ? one_variant_text(results) : ranking_text(results));
}

}  // namespace descry
