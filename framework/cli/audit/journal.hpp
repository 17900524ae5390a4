#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace descry::audit {

enum class Verdict : std::uint8_t { passed, fault, remark };

struct Finding {
  std::string check;
  Verdict verdict = Verdict::passed;
  std::string detail;

  void fields(auto& archive) { archive(check, verdict, detail); }
};

/// Tells the parent process what is found as soon as it is, since the next call may crash.
class Journal {
 public:
  Journal(int pipe, int patience) : pipe_(pipe), patience_(patience) {}

  /// Names the check and the case, as in "on a line", for whatever happens next.
  void begin(const std::string& check, const std::string& occasion);
  /// A fault of the check in hand, or of another, on the case in hand.
  void fault(const std::string& what, const std::string& check = {}) const;
  void record(const Finding& finding) const { send(false, finding); }

 private:
  void send(bool is_start, const Finding& finding) const;

  int pipe_, patience_;
  Finding current_;
};

/// Does the work in a process of its own. If it throws, crashes or spends `patience` seconds on one
/// case, that is the last finding. The caller must not have run any stage, which may start threads.
std::vector<Finding> in_own_process(int patience, const std::function<void(Journal&)>& work);

}  // namespace descry::audit
