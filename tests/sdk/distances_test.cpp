#include <algorithm>
#include <cmath>

#include <descry/distances.hpp>
#include <descry/instruction_set.hpp>
#include <descry/random.hpp>

#include "support/catch.hpp"

namespace descry {
namespace {

Matrix mostly_zeros(std::size_t rows, std::size_t columns, Random& random) {
  Matrix matrix(rows, columns);
  for (float& value : matrix.values) value = random.uniform() < 0.3 ? random.normal() : 0;
  return matrix;
}

void check_against_plain_sums(const Matrix& a, const Matrix& b) {
  const PackedRows packed(b);
  const Matrix products = dot_products(rows_of(a), packed);
  const Matrix distances = squared_distances(rows_of(a), packed);
  const std::vector<std::uint32_t> nearest = nearest_rows(rows_of(a), packed);
  double worst = 0;
  for (std::size_t i = 0; i < a.rows; ++i) {
    const std::span<const float> row = distances.row(i);
    for (std::size_t j = 0; j < b.rows; ++j) {
      double product = 0, distance = 0;
      for (std::size_t k = 0; k < a.columns; ++k) {
        product += a.row(i)[k] * b.row(j)[k];
        distance += std::pow(a.row(i)[k] - b.row(j)[k], 2);
      }
      worst =
          std::max({worst, std::abs(product - products.row(i)[j]), std::abs(distance - row[j])});
    }
    REQUIRE(nearest[i] == std::ranges::min_element(row) - row.begin());

    const std::size_t j = i % b.rows;
    const std::vector<const float*> lone_a{a.row(i).data()}, lone_b{b.row(j).data()};
    REQUIRE(squared_distances(lone_a, PackedRows(lone_b, b.columns)).values[0] == row[j]);
  }
  CHECK(worst < 1e-4);
}

TEST_CASE("distances are right at any size, and a pair's does not depend on its batch") {
  for (const std::string& name : instruction_sets()) {
    use_instruction_set(name);
    Random random(1);
    for (const auto& [rows, others, columns] :
         {std::array{1, 1, 1}, {7, 33, 3}, {103, 17, 37}, {5, 64, 16}, {2, 3, 0}}) {
      CAPTURE(name, rows, others, columns);
      const Matrix a = mostly_zeros(rows, columns, random);
      check_against_plain_sums(a, mostly_zeros(others, columns, random));
    }
    std::vector<float> values{0, 0.5F, 2, 14, 16, 1e30F, INFINITY};
    to_gaussian(values, 2);
    CHECK(values[0] == 1);
    CHECK(values[1] == Approx(std::exp(-1)));
    CHECK(values[3] == Approx(std::exp(-28)));
    CHECK(values[4] + values[5] + values[6] == 0);
  }
  use_instruction_set(instruction_sets().front());
}

TEST_CASE("products are added to the wanted columns only") {
  Matrix a, sums;
  for (const float value : {1.F, 2.F, 3.F}) a.append(std::array{value});
  sums.append(std::array{10.F, 10.F, 10.F});
  add_dot_products(Rows(rows_of(std::as_const(a))).last(1), PackedRows(a), -1, rows_of(sums), 2);
  CHECK(sums.values == std::vector<float>{7, 4, 10});
}

}  // namespace
}  // namespace descry
