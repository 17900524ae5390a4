#include "pipeline/variants.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/text.hpp>

namespace descry {
namespace {

constexpr double most_pipelines = 20'000;

/// One choice from each of several axes.
struct GridPoint {
  Coordinates coordinates;
  Overrides overrides;
};

std::vector<GridPoint> grid_points(const std::vector<Axis>& axes) {
  std::vector<GridPoint> points(1);
  for (const Axis& axis : axes) {
    std::vector<GridPoint> longer;
    for (const GridPoint& point : points) {
      for (const Axis::Choice& choice : axis.choices) {
        GridPoint& next = longer.emplace_back(point);
        next.coordinates.emplace_back(axis.name, choice.name);
        std::ranges::copy(choice.overrides, std::back_inserter(next.overrides));
      }
    }
    points = std::move(longer);
  }
  // Whole stages go first, so that one axis does not reset the parameter that another varies.
  for (GridPoint& point : points) {
    std::ranges::stable_partition(point.overrides, &std::string::empty, &Override::parameter);
  }
  return points;
}

double point_count(const std::vector<Axis>& axes) {
  double count = 1;
  for (const Axis& axis : axes) count *= static_cast<double>(axis.choices.size());
  return count;
}

/// A family with the axes that are left for it to vary.
struct FamilyAxes {
  const Study* study = nullptr;
  Family family;
  std::vector<Axis> shared_grid;

  double size() const {
    return point_count(shared_grid) * point_count(family.grid) * point_count(family.tune);
  }
};

FamilyAxes remaining_axes(const Study& study, Family family, std::vector<std::string>& notes) {
  const auto inherited = [&](std::vector<Axis> axes) {
    std::erase_if(axes, [&](const Axis& axis) {
      if (std::ranges::count(family.grid, axis.name, &Axis::name) > 0 ||
          std::ranges::count(family.tune, axis.name, &Axis::name) > 0) {
        return true;
      }
      if (!axis.is_hidden_by(family.overrides)) return axis.is_hidden_by(study.last);
      notes.push_back(fmt::format("Variant \"{}\" overrides {}, so that axis does not multiply it.",
                                  family.name, axis.name));
      return true;
    });
    return axes;
  };
  std::vector<Axis> grid = inherited(study.grid);
  std::ranges::copy(inherited(study.tune), std::back_inserter(family.tune));
  const auto is_set = [&](const Axis& axis) { return axis.is_hidden_by(study.last); };
  std::erase_if(family.grid, is_set);
  std::erase_if(family.tune, is_set);
  return {&study, std::move(family), std::move(grid)};
}

std::vector<FamilyAxes> families_of(const std::vector<Study>& studies,
                                    std::vector<std::string>& notes) {
  std::vector<FamilyAxes> families;
  std::set<std::string> names;
  for (const Study& study : studies) {
    for (Family family :
         study.families.empty() ? std::vector{Family{study.name}} : study.families) {
      if (studies.size() > 1 && !study.families.empty()) family.name.insert(0, study.name + "/");
      if (!names.insert(family.name).second) {
        throw UsageError(fmt::format("two pipelines are named \"{}\"; rename one", family.name));
      }
      families.push_back(remaining_axes(study, std::move(family), notes));
    }
  }
  return families;
}

/// A `--set` applies to the pipelines that have its stage, and at least one must.
class LastWord {
 public:
  void apply(const Overrides& overrides, Pipeline& pipeline) {
    Overrides fitting;
    Pipeline grown = pipeline;
    for (std::size_t i = 0; i < overrides.size(); ++i) {
      if (!grown.can_take(overrides[i])) continue;
      if (overrides[i].parameter.empty()) grown.apply({overrides[i]});
      fitting.push_back(overrides[i]);
      taken_.insert(i);
    }
    pipeline.apply(fitting);
  }

  void check_all_taken(const Overrides& overrides, Pipeline pipeline) const {
    for (std::size_t i = 0; i < overrides.size(); ++i) {
      if (!taken_.contains(i)) pipeline.apply({overrides[i]});  // Throws the usual error.
    }
  }

 private:
  std::set<std::size_t> taken_;
};

void add_variants(const FamilyAxes& axes, LastWord& last, std::vector<Variant>& variants) {
  const Family& family = axes.family;
  const std::vector<GridPoint> own_points = grid_points(family.grid);
  const std::vector<GridPoint> tuned_points = grid_points(family.tune);
  for (const GridPoint& shared : grid_points(axes.shared_grid)) {
    for (const GridPoint& own : own_points) {
      Variant variant{family.name, family.name, shared.coordinates};
      std::ranges::copy(own.coordinates, std::back_inserter(variant.coordinates));
      if (!variant.coordinates.empty()) variant.name += ", " + spelled(variant.coordinates);
      for (const GridPoint& tuned : tuned_points) {
        Pipeline pipeline = axes.study->base;
        for (const Overrides* overrides :
             {&shared.overrides, &family.overrides, &own.overrides, &tuned.overrides}) {
          pipeline.apply(*overrides);
        }
        last.apply(axes.study->last, pipeline);
        variant.candidates.push_back({tuned.coordinates, std::move(pipeline)});
      }
      variants.push_back(std::move(variant));
    }
  }
}

void keep_only(const std::vector<std::string>& only, std::vector<Variant>& variants) {
  const auto is_named = [](const Variant& variant, const std::string& name) {
    return variant.name == name || variant.family == name;
  };
  std::vector<std::string> families;
  for (const Variant& variant : variants) {
    if (families.empty() || families.back() != variant.family) families.push_back(variant.family);
  }
  for (const std::string& name : only) {
    if (std::ranges::none_of(variants, [&](const Variant& each) { return is_named(each, name); })) {
      throw UsageError(
          fmt::format("--only: there is no variant \"{}\"{}", name, suggestion(name, families)));
    }
  }
  std::erase_if(variants, [&](const Variant& variant) {
    return std::ranges::none_of(only, [&](const auto& name) { return is_named(variant, name); });
  });
}

}  // namespace

std::string spelled(const Coordinates& coordinates) {
  std::vector<std::string> parts;
  for (const auto& [axis, choice] : coordinates)
    parts.push_back(fmt::format("{}={}", axis, choice));
  return joined(parts);
}

std::vector<Variant> expand(const std::vector<Study>& studies, const std::vector<std::string>& only,
                            std::vector<std::string>& notes) {
  const std::vector<FamilyAxes> families = families_of(studies, notes);
  double size = 0;
  for (const FamilyAxes& family : families) size += family.size();
  if (size > most_pipelines) {
    throw UsageError(
        fmt::format("the study has {:.0f} pipelines, and at most {:.0f} can run at "
                    "once; shorten an axis, or split the study",
                    size, most_pipelines));
  }
  std::vector<Variant> variants;
  LastWord last;
  for (const FamilyAxes& family : families) add_variants(family, last, variants);
  last.check_all_taken(studies.front().last, variants.front().candidates.front().pipeline);
  if (!only.empty()) keep_only(only, variants);
  return variants;
}

}  // namespace descry
