#pragma once

#include "cli/audit/journal.hpp"
#include "cli/audit/rig.hpp"

namespace descry::audit {

/// Holds one stage to the promises that the framework makes for it. Constructing it runs the stage
/// on the ordinary specimens.
class Examiner {
 public:
  /// A source needs no rig.
  Examiner(const Stage& source, Journal& journal);
  Examiner(const Stage& stage, Rig& rig, Journal& journal);

  /// A digest of all ordinary results.
  std::string signature() const;
  /// `earlier` is the signature from another process, in another second.
  void check_all(const std::string& earlier);

 private:
  using Values = std::vector<Value>;

  /// A call that must give the same bytes whenever it is made.
  struct Probe {
    std::string occasion;
    std::function<Values()> call;
    std::string bytes;
  };

  Values apply(const Specimen& specimen, const Values& inputs, const Value& state) const;
  Value fit(const Values& rows, const std::vector<int>& labels) const;
  Values add_probe(const std::string& occasion, const std::function<Values()>& call);
  void inspect(const Values& results, const Cloud& cloud, int class_count = 0);

  void check_repeatable(const std::string& earlier);
  void check_shared_work();
  void check_threads();
  void check_saving();
  void check_rotation();
  void check_degenerate();
  void check_degenerate_training();
  void try_degenerate(const std::string& occasion, const std::function<void()>& work);

  Stage stage_;
  Rig* rig_ = nullptr;
  Journal& journal_;
  std::vector<Probe> probes_;
  /// The specimens that the stage took, with their inputs and results.
  std::vector<std::tuple<const Specimen*, Values, Values>> taken_;
  Value state_;
  int class_count_ = 0;
  bool is_repeatable_ = true;
  std::optional<std::size_t> length_;
};

}  // namespace descry::audit
