#include <descry/distances.hpp>
#include <descry/plugin.hpp>

struct RandomWords {
  int size = 50;

  static void declare(descry::Declaration<RandomWords>& stage) {
    stage.codebook("random_words", "A bag of words whose words are features drawn at random.");
    stage.parameter("size", &RandomWords::size, "Number of words.").between(1, 100'000);
  }

  /// Spares `fit` the rest of the training set's features, which may not fit in memory.
  std::size_t rows_wanted() const { return 20 * size; }

  descry::PackedRows fit(const descry::Training<descry::LocalFeatures>& training) const {
    std::vector<const float*> rows;
    std::size_t columns = 0;
    for (const descry::LocalFeatures* features : training.inputs) {
      for (const float* row : descry::rows_of(features->matrix)) rows.push_back(row);
      if (features->matrix.rows > 0) columns = features->matrix.columns;
    }
    if (std::ssize(rows) < size)
      throw descry::Error("there are fewer features than words; lower size");
    descry::Random(training.seed).shuffle(rows);
    rows.resize(size);
    return {rows, columns};
  }

  descry::Vector operator()(const descry::PackedRows& words,
                            const descry::LocalFeatures& features) const {
    std::vector<float> shares(size);
    for (const std::uint32_t word : descry::nearest_rows(descry::rows_of(features.matrix), words)) {
      shares[word] += 1.F / features.matrix.rows;
    }
    return {shares};
  }
};

DESCRY_PLUGIN("random_words", "1.0.0", RandomWords)
