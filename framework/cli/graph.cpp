#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "evaluation/evaluate.hpp"

namespace descry {
namespace {

struct Vertex {
  /// The stage's id, numbered where variants or paths make several nodes of it.
  std::string name;
  const Node* node = nullptr;
  std::vector<std::size_t> inputs;
  /// Where a learner's training rows come from, if not from its input.
  std::optional<std::size_t> fitted_on;

  std::string use() const { return node->type().name + (node->implicit ? " (where needed)" : ""); }
  std::vector<std::string> settings() const {
    std::vector<std::string> texts;
    for (const Setting& parameter : node->stage.parameters().items) {
      if (parameter.form != Setting::Form::empty)
        texts.push_back(parameter.key + ": " + parameter.yaml());
    }
    return texts;
  }
};

std::vector<Vertex> vertices_of(const Plan& plan) {
  std::vector<Vertex> vertices;
  std::vector<std::size_t> vertex_of;
  std::map<std::string, int> uses_of_id;
  for (const Node& node : plan.nodes) {
    vertex_of.push_back(vertices.size());
    if (node.implicit && node.type().name == "resolution") continue;
    const int number = ++uses_of_id[node.id];
    Vertex vertex{number == 1 ? node.id : fmt::format("{}#{}", node.id, number), &node};
    for (const int input : node.inputs) {
      if (input != none) vertex.inputs.push_back(vertex_of[input]);
    }
    if (node.type().shape == Shape::learner && node.learning != none) {
      const int rows = plan.learnings[node.learning].input;
      if (rows != node.inputs.front()) vertex.fitted_on = vertex_of[rows];
    }
    vertices.push_back(std::move(vertex));
  }
  return vertices;
}

std::vector<std::string> input_names(const std::vector<Vertex>& vertices, const Vertex& vertex) {
  std::vector<std::string> names;
  names.reserve(vertex.inputs.size());
  for (const std::size_t input : vertex.inputs) names.push_back(vertices[input].name);
  return names;
}

std::string graph_text(const std::vector<Vertex>& vertices) {
  std::vector<std::vector<std::string>> rows{{"id", "use", "from", "parameters"}};
  for (const Vertex& vertex : vertices) {
    std::string from = joined(input_names(vertices, vertex));
    if (vertex.fitted_on) from += fmt::format(" (fitted on {})", vertices[*vertex.fitted_on].name);
    rows.push_back({vertex.name, vertex.use(), from, joined(vertex.settings())});
  }
  return table(rows, "llll");
}

/// How one drawing language writes a graph.
struct Dialect {
  const char *opening, *vertex, *edge, *fitting_edge, *closing, *line_break;
  /// Writes a character by its number, which keeps any text from being read as markup.
  const char* entity;
};

constexpr Dialect graphviz{"digraph descry {\n  node [shape=box, style=rounded, fontname=sans];\n",
                           "  n{} [label=\"{}\"];\n",
                           "  n{} -> n{};\n",
                           "  n{} -> n{} [style=dashed, label=fit];\n",
                           "}\n",
                           "\\n",
                           "&#{};"};
constexpr Dialect mermaid{"flowchart TD\n",
                          "  n{}[\"{}\"]\n",
                          "  n{} --> n{}\n",
                          "  n{} -. fit .-> n{}\n",
                          "",
                          "<br>",
                          "#{};"};

std::string drawn(const std::vector<Vertex>& vertices, const Dialect& dialect) {
  std::string text = dialect.opening;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    std::vector<std::string> lines = vertices[i].settings();
    lines.insert(lines.begin(), vertices[i].name + ": " + vertices[i].use());
    for (std::string& line : lines) {
      for (const char c : printable(std::exchange(line, {}))) {
        const bool is_special = std::string_view("\"\\&<>#`").find(c) != std::string_view::npos;
        line += is_special ? fmt::format(fmt::runtime(dialect.entity), int{c}) : std::string(1, c);
      }
    }
    text += fmt::format(fmt::runtime(dialect.vertex), i, joined(lines, dialect.line_break));
    for (const std::size_t input : vertices[i].inputs)
      text += fmt::format(fmt::runtime(dialect.edge), input, i);
    if (vertices[i].fitted_on)
      text += fmt::format(fmt::runtime(dialect.fitting_edge), *vertices[i].fitted_on, i);
  }
  return text + dialect.closing;
}

}  // namespace

void commands::graph(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  const Experiment experiment(arguments.request, registry);
  const PlannedExperiment planned(experiment, arguments.seed);
  const std::vector<Vertex> vertices = vertices_of(planned.plan);
  if (!arguments.json) {
    return print(arguments.format == "text"
                     ? graph_text(vertices)
                     : drawn(vertices, arguments.format == "dot" ? graphviz : mermaid));
  }
  Json stages = Json::array();
  for (const Vertex& vertex : vertices) {
    stages.push_back({{"id", vertex.name},
                      {"use", vertex.node->type().name},
                      {"from", input_names(vertices, vertex)},
                      {"parameters", json_of(vertex.node->stage.parameters())}});
    if (vertex.fitted_on) stages.back()["fitted_on"] = vertices[*vertex.fitted_on].name;
  }
  print_json({{"name", experiment.name}, {"stages", stages}});
}

}  // namespace descry
