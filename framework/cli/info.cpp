#include <algorithm>

#include <fmt/format.h>

#include <descry/text.hpp>

#include "cli/cloud_facts.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "store/model.hpp"

namespace descry {
namespace {

Json file_facts(const Value& value) {
  const Mesh* mesh = value.get_if<Mesh>();
  if (const Cloud* cloud = value.get_if<Cloud>()) {
    Json facts = cloud_facts(*cloud);
    if (facts["min"] != facts["max"]) facts["pcr"] = resolution(*cloud);
    return facts;
  }
  if (!mesh) return {{"type", value.type().name}};
  double area = 0;
  const std::vector<Vec3>& vertices = mesh->vertices.points;
  for (const auto [a, b, c] : mesh->triangles) {
    area += norm(cross(vertices[b] - vertices[a], vertices[c] - vertices[a])) / 2;
  }
  Json facts = cloud_facts(mesh->vertices);
  facts.update({{"triangles", mesh->triangles.size()}, {"area", area}});
  return facts;
}

Json folder_facts(const Listing& listing) {
  const Data data{listing.samples};
  std::map<std::string, Members> by_class;
  std::map<Side, std::size_t> sides;
  std::vector<std::string> attributes;
  for (const std::uint32_t i : data.all()) {
    by_class[data.samples[i].label].push_back(i);
    ++sides[data.samples[i].split];
    for (const auto& [name, value] : data.samples[i].attributes.entries) {
      if (std::ranges::count(attributes, name) == 0) attributes.push_back(name);
    }
  }
  const auto objects = [&](const Members& members) {
    return members.empty() ? 0 : std::ranges::max(data.groups(members)) + 1;
  };
  const std::size_t unlabelled = by_class[""].size();
  by_class.erase("");
  Json facts{{"layout", listing.layout},   {"samples", data.samples.size()},
             {"classes", by_class.size()}, {"groups", objects(data.all())},
             {"unlabelled", unlabelled},   {"train", sides[Side::train]},
             {"test", sides[Side::test]},  {"attributes", attributes},
             {"by_class", Json::array()},  {"passed_over", Json::array()}};
  for (const auto& [name, members] : by_class) {
    facts["by_class"].push_back(
        {{"class", name}, {"samples", members.size()}, {"groups", objects(members)}});
  }
  for (const auto& [path, reason] : listing.passed_over) {
    facts["passed_over"].push_back({{"path", path}, {"reason", reason}});
  }
  return facts;
}

Json model_facts(const Model& model) {
  Json facts{{"pipeline", model.name},
             {"description", model.description},
             {"training_samples", model.training_samples},
             {"labels", Json::array()},
             {"stages", Json::array()}};
  for (const Model::Stage& stage : model.stages) {
    if (!stage.classes.empty()) facts["labels"] = stage.classes;
    facts["stages"].push_back({{"id", stage.id},
                               {"use", stage.use},
                               {"plugin", stage.plugin + " " + stage.plugin_version},
                               {"parameters", stage.parameters}});
  }
  return facts;
}

std::string fact_text(const Json& value) {
  if (value.is_string()) return value;
  if (value.is_null()) return "none";
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_number_float()) {
    const auto number = value.get<double>();
    return std::abs(number) < 1000 ? fmt::format("{:.6g}", number) : fmt::format("{:.4f}", number);
  }
  if (!value.is_array()) return json_text(value);
  std::vector<std::string> parts;
  for (const Json& item : value) parts.push_back(fact_text(item));
  return joined(parts);
}

/// A data set may have a picture beside each cloud, so these are told by their reason.
Json passed_over_by_reason(const Json& passed_over) {
  Json reasons = Json::array();
  for (const Json& file : passed_over) {
    const auto same = [&](const Json& row) { return row["passed over"] == file["reason"]; };
    const auto row = std::find_if(reasons.begin(), reasons.end(), same);
    if (row == reasons.end()) {
      reasons.push_back({{"passed over", file["reason"]}, {"files", 1}, {"such as", file["path"]}});
    } else {
      (*row)["files"] = (*row)["files"].get<int>() + 1;
    }
  }
  return reasons;
}

/// Plain facts first, then each list of records as a table.
void print_facts(Json facts) {
  if (facts.contains("passed_over"))
    facts["passed_over"] = passed_over_by_reason(facts["passed_over"]);
  std::vector<std::vector<std::string>> plain;
  std::string tables;
  for (const auto& [key, value] : facts.items()) {
    if (value == 0 || (value.is_array() && value.empty())) continue;
    if (!value.is_array() || !value.front().is_object()) {
      plain.push_back({key, fact_text(value)});
      std::ranges::replace(plain.back().front(), '_', ' ');
      continue;
    }
    std::vector<std::vector<std::string>> rows(1);
    std::string alignment;
    for (const auto& [column, cell] : value.front().items()) {
      rows.front().push_back(column);
      alignment += cell.is_number() ? 'r' : 'l';
    }
    for (const Json& record : value) {
      rows.emplace_back();
      for (const Json& cell : record) rows.back().push_back(fact_text(cell));
    }
    tables += '\n' + table(rows, alignment);
  }
  print(table(plain, "ll") + tables);
}

Json facts_of(const Arguments& arguments) {
  const std::string& path = arguments.request.data;
  if (is_model_file(path)) return model_facts(read_model(path));
  Registry registry = load_registry(arguments);
  Request request = arguments.request;
  request.pipelines = {""};
  const Stage source = Experiment(request, registry).source();
  const Listing listing = source.list();
  const bool is_one_file = listing.layout.starts_with("one file");
  return is_one_file ? file_facts(source.load(listing.samples.front())) : folder_facts(listing);
}

}  // namespace

void commands::info(const Arguments& arguments) {
  const Json facts = facts_of(arguments);
  arguments.json ? print_json(facts) : print_facts(facts);
}

}  // namespace descry
