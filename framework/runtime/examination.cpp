#include "runtime/examination.hpp"

#include <algorithm>
#include <limits>

#include "runtime/compute.hpp"
#include "runtime/guard.hpp"

namespace descry {
namespace {

/// Test samples are answered this many at a time, which bounds their memory.
constexpr std::size_t batch_size = 1024;

class Examination {
 public:
  Examination(Run& run, const std::vector<Examinee>& examinees)
      : run_(run), examinees_(examinees) {}

  void run(int step, const PositionsByContent& training) {
    const Members& members = run_.sets[examinees_.front().trial->test].members;
    for (std::uint32_t position = 0; position < members.size(); ++position) {
      Result result = run_.recall(step, members[position]).value();
      const auto twin = training.find(result.content);
      for (const auto& [trial, state] : examinees_) {
        trial->answers.count(result);
        if (twin != training.end()) trial->answers.twins.emplace_back(position, twin->second);
      }
      for (Item& item : result.items)
        batch_.push_back({position, members[position], std::move(item)});
      if (batch_.size() >= batch_size || position + 1 == members.size()) answer();
    }
    for (std::size_t i = 0; i < examinees_.size(); ++i) book_lone_time(i);
  }

 private:
  struct Question {
    std::uint32_t position = 0, sample = 0;
    Item item;
  };

  const Node& node(std::size_t i) const { return run_.plan.nodes[examinees_[i].trial->node]; }

  /// The predictions of some siblings for some inputs, or else the reason.
  std::string predict(const std::vector<std::size_t>& siblings, const std::vector<Value>& inputs,
                      std::vector<std::vector<Value>>& predictions,
                      const char* sample = nullptr) const {
    std::vector<const void*> objects;
    std::vector<Value> states;
    for (const std::size_t i : siblings) {
      objects.push_back(node(i).stage.object());
      states.push_back(examinees_[i].state);
    }
    return guarded({node(0).id.c_str(), node(0).type().name.c_str(), sample}, [&] {
      predictions = node(0).type().apply(objects, states, inputs);
      for (std::size_t i = 0; i < siblings.size(); ++i) {
        for (std::size_t k = 0; k < inputs.size(); ++k) {
          check_finite(predictions.at(i).at(k));
          check_prediction(predictions[i][k].as<Prediction>(),
                           examinees_[0].trial->answers.classes.size());
        }
      }
    });
  }

  Value predict_alone(std::size_t i, const Question& question) const {
    const std::string id = run_.data.samples[question.sample].id + question.item.suffix;
    std::vector<std::vector<Value>> predictions;
    const std::string reason = predict({i}, {question.item.value}, predictions, id.c_str());
    if (reason.empty()) return predictions[0][0];
    run_.ledger.fail(question.sample, {id, node(i).id, reason});
    return {};
  }

  void answer() {
    std::vector<std::size_t> fitted;
    for (std::size_t i = 0; i < examinees_.size(); ++i) {
      if (examinees_[i].state) fitted.push_back(i);
    }
    std::vector<Value> inputs;
    for (const Question& question : batch_) {
      if (!question.item.value) continue;
      inputs.push_back(question.item.value);
      if (timed_.size() < 3) timed_.push_back(question);
    }
    const Stopwatch stopwatch;
    std::vector<std::vector<Value>> predictions;
    const bool all_went_well =
        !fitted.empty() && !inputs.empty() && predict(fitted, inputs, predictions).empty();
    const double seconds_each =
        stopwatch.seconds() / static_cast<double>(fitted.size() * inputs.size());

    for (std::size_t i = 0, row = 0; i < examinees_.size(); row += examinees_[i++].state ? 1 : 0) {
      std::size_t column = 0;
      for (const Question& question : batch_) {
        Value prediction;
        if (examinees_[i].state && question.item.value) {
          prediction = all_went_well ? predictions[row][column++] : predict_alone(i, question);
          run_.ledger.called(examinees_[i].trial->node, question.sample, 1, seconds_each);
        }
        examinees_[i].trial->answers.add(question.position, question.item.suffix, prediction);
      }
    }
    batch_.clear();
  }

  /// Shared work would flatter a variant, so its time comes from a few lone calls.
  void book_lone_time(std::size_t i) {
    if (!examinees_[i].state || timed_.empty()) return;
    double least = std::numeric_limits<double>::infinity();
    for (const Question& question : timed_) {
      const Stopwatch stopwatch;
      predict_alone(i, question);
      least = std::min(least, stopwatch.seconds());
    }
    Answers& answers = examinees_[i].trial->answers;
    add_costs(answers.costs, {{node(i).key, least * static_cast<double>(answers.answers.size())}});
  }

  Run& run_;
  const std::vector<Examinee>& examinees_;
  std::vector<Question> batch_, timed_;
};

}  // namespace

void examine(Run& run, const std::vector<Examinee>& examinees, int step,
             const PositionsByContent& training) {
  Examination(run, examinees).run(step, training);
}

}  // namespace descry
