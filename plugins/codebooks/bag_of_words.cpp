#include "codebook.hpp"
#include "pooling.hpp"

namespace descry {
namespace {

struct BagOfWords : Codebook, Pooling {
  int size = 100;
  std::string histogram = "counts";

  static void declare(Declaration<BagOfWords>& stage) {
    stage.codebook("bag_of_words",
                   "Counts the local features nearest to each word; words are k-means centres.");
    stage.parameter("size", &BagOfWords::size, "Number of words.").between(1, 20000);
    stage
        .parameter("histogram", &BagOfWords::histogram,
                   "Raw counts, their shares of the total, or the shares' square roots. The last "
                   "two do not grow with the number of keypoints.")
        .one_of({"counts", "shares", "roots"});
    declare_rows(stage);
    declare_pooling(stage);
  }

  void validate() const { check_cells(size); }

  PackedRows fit(const Training<LocalFeatures>& training) const {
    return PackedRows(learn_words(sample(training), size, training));
  }

  Vector operator()(const PackedRows& words, const LocalFeatures& features) const {
    const auto word_of = nearest_rows(checked_rows(features, words.columns()), words);
    std::vector<float> counts(cell_count() * size);
    for (const auto [row, cell, weight] : shares(features)) {
      counts[cell * size + word_of[row]] += weight;
    }
    if (histogram != "counts" && !word_of.empty()) {
      for (float& count : counts) count /= static_cast<float>(word_of.size());
    }
    if (histogram == "roots") take_signed_roots(counts);
    return {std::move(counts)};
  }
};

DESCRY_STAGE(BagOfWords)

}  // namespace
}  // namespace descry
