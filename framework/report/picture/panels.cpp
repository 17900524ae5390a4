#include "report/picture/panels.hpp"

#include <fmt/core.h>

#include "report/picture/colours.hpp"

namespace descry::picture {
namespace {

constexpr Colour rule_colour{205, 209, 215};

Area plot_area(const Area& area) {
  return {area.left + 62, area.top + 14, area.width - 78, area.height - 44};
}

void mark_columns(Sheet& sheet, const Area& plot, std::size_t count) {
  sheet.write({{plot.left, plot.bottom() + 16}, "0", faint_ink, 11, 0});
  sheet.write({{plot.right(), plot.bottom() + 16}, std::to_string(count - 1), faint_ink, 11, 1});
}

/// Each block of the vector has its colour. A long vector's values share bars.
void draw_bars(Sheet& sheet, const Area& area, const Vector& vector) {
  const std::vector<float>& values = vector.values;
  if (values.empty()) return;
  const Area plot = plot_area(area);
  const double low = std::min(std::ranges::min(values), 0.F);
  const double high = std::max(std::ranges::max(values), low == 0 ? 1e-30F : 0.F);
  const auto y = [&](double value) -> float {
    return plot.bottom() - plot.height * (value - low) / (high - low);
  };
  for (const double value : {0., low, high}) {
    if (value != 0 && std::abs(y(value) - y(0)) < 12) continue;
    sheet.lines.push_back({{{plot.left - 4, y(value)}, {plot.right(), y(value)}}, rule_colour});
    sheet.write({{plot.left - 8, y(value) + 4}, fmt::format("{:.3g}", value), faint_ink, 11, 1});
  }
  const std::size_t bars = std::min<std::size_t>(values.size(), plot.width);
  const float step = plot.width / static_cast<float>(bars), gap = step > 4 ? 0.1F * step : 0;
  std::size_t block = 0, block_start = 0;
  for (std::size_t bar = 0; bar < bars; ++bar) {
    const std::size_t begin = bar * values.size() / bars, end = (bar + 1) * values.size() / bars;
    while (block + 1 < vector.blocks.size() && begin >= block_start + vector.blocks[block])
      block_start += vector.blocks[block++];
    const auto [least, most] = std::ranges::minmax(std::span(values).subspan(begin, end - begin));
    const float top = y(std::max(most, 0.F)), bottom = y(std::min(least, 0.F));
    sheet.boxes.push_back(
        {{plot.left + step * static_cast<float>(bar) + gap, top, step - 2 * gap, bottom - top},
         category_colour(block)});
  }
  mark_columns(sheet, plot, values.size());
}

/// Darker is larger, by the square root, since a few bins of a histogram dwarf the others.
void draw_matrix(Sheet& sheet, const Area& area, const Matrix& matrix) {
  if (matrix.values.empty()) return;
  const Area plot = plot_area(area);
  const float most = std::max(std::ranges::max(matrix.values), -std::ranges::min(matrix.values));
  const int left = Sheet::scale * plot.left, top = Sheet::scale * plot.top;
  const std::size_t width = Sheet::scale * plot.width, height = Sheet::scale * plot.height;
  for (std::size_t y = 0; y < height; ++y) {
    const std::span<const float> row = matrix.row(y * matrix.rows / height);
    for (std::size_t x = 0; x < width; ++x) {
      const float value = row[x * matrix.columns / width];
      sheet.image.pixels[(top + y) * sheet.image.width + left + x] =
          mixed({246, 248, 251}, value < 0 ? category_colour(1) : Colour{8, 48, 107},
                value == 0 ? 0 : std::sqrt(std::abs(value) / most));
    }
  }
  sheet.write({{plot.left - 8, plot.top + 9}, "0", faint_ink, 11, 1});
  sheet.write({{plot.left - 8, plot.bottom()}, std::to_string(matrix.rows - 1), faint_ink, 11, 1});
  mark_columns(sheet, plot, matrix.columns);
}

void draw_chances(Sheet& sheet, const Area& area, const Chances& chances) {
  constexpr float step = 28;
  const float left = area.left + 0.35F * area.width, room = 0.65F * area.width - 60;
  float top = area.top + 16;
  for (const auto& [name, probability] : chances) {
    if (top + step > area.bottom()) break;
    sheet.boxes.push_back({{left, top, room * probability, 20}, category_colour(0)});
    sheet.write({{left - 8, top + 15}, name, ink, 13, 1}, 0.33F * area.width);
    sheet.write({{left + room * probability + 6, top + 15},
                 fmt::format("{:.1f}%", 100 * probability),
                 faint_ink,
                 12,
                 0});
    top += step;
  }
}

void draw_panel(Sheet& sheet, const Area& cell, const Panel& panel,
                const std::optional<View>& view) {
  const float middle = cell.left + cell.width / 2;
  sheet.write({{middle, cell.top + 18}, panel.title, ink, 13, 0.5, true}, 0.85F * cell.width);
  sheet.write({{middle, cell.top + 34}, panel.note, faint_ink, 11}, cell.width);
  const Area area{cell.left + 6, cell.top + 40, cell.width - 12, cell.height - 48};
  if (const auto* scene = std::get_if<Scene>(&panel.content)) draw(sheet, area, *scene, view);
  if (const auto* vector = std::get_if<Vector>(&panel.content)) draw_bars(sheet, area, *vector);
  if (const auto* matrix = std::get_if<Matrix>(&panel.content)) draw_matrix(sheet, area, *matrix);
  if (const auto* all = std::get_if<Chances>(&panel.content)) draw_chances(sheet, area, *all);
}

}  // namespace

Sheet sheet_of(const std::string& heading, const std::vector<Panel>& panels,
               const std::optional<View>& view) {
  constexpr int heading_height = 30;
  const int count = static_cast<int>(std::clamp<std::size_t>(panels.size(), 1, most_panels));
  const int across = count == 1 ? 1 : count == 2 || count == 4 ? 2 : count <= 9 ? 3 : 4;
  const int width = std::array{900, 640, 430, 330}[across - 1], height = width * 7 / 10 + 40;
  Sheet sheet(across * width, heading_height + (count + across - 1) / across * height);
  const std::string rest = fmt::format(" (the first {} of {} panels)", count, panels.size());
  sheet.write({{10, 20}, heading + (std::ssize(panels) > count ? rest : ""), faint_ink, 12, 0},
              static_cast<float>(sheet.width - 20));
  for (int i = 0; i < std::min<int>(count, std::ssize(panels)); ++i) {
    const int left = i % across * width, top = heading_height + i / across * height;
    draw_panel(sheet, {1.F * left, 1.F * top, 1.F * width, 1.F * height}, panels[i], view);
  }
  return sheet;
}

}  // namespace descry::picture
