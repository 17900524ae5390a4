#pragma once

#include <string>

#include <descry/stage_type.hpp>

namespace descry {

/// What a stage's `static void declare(Declaration<S>&)` fills in: its name and its parameters.
/// Its shape and ports are read off its member functions; see `shapes.hpp`.
template <class S>
class Declaration {
 public:
  explicit Declaration(StageType& type) : type_(type) {}

  // Call one of these. The kind only groups stages for people.
  void source(const char* name, const char* summary) { named("source", name, summary); }
  void filter(const char* name, const char* summary) { named("filter", name, summary); }
  void aligner(const char* name, const char* summary) { named("aligner", name, summary); }
  void keypoints(const char* name, const char* summary) { named("keypoints", name, summary); }
  void descriptor(const char* name, const char* summary) { named("descriptor", name, summary); }
  void codebook(const char* name, const char* summary) { named("codebook", name, summary); }
  void classifier(const char* name, const char* summary) { named("classifier", name, summary); }

  /// Raise it when the stage's results or the layout of its state change.
  void revision(int number) { type_.revision = number; }

  /// Lets the framework insert the stage where its input type is given and its output is wanted.
  void default_converter() { type_.is_default_converter = true; }

  /// The default is the member's initial value. The member may be one of a base class.
  template <class T, class Owner>
  Parameter& parameter(const char* name, T Owner::*member, const char* help) {
    Parameter& parameter = type_.parameters.emplace_back();
    parameter.name = name;
    parameter.help = help;
    detail::describe_type(parameter, static_cast<const T*>(nullptr));
    parameter.assign = [member](void* stage, const Setting& setting, const Parameter& self) {
      parse(setting, self, static_cast<S*>(stage)->*member);
    };
    parameter.value = [member](const void* stage) {
      return spell(static_cast<const S*>(stage)->*member);
    };
    parameter.lengths = [member](void* stage) {
      std::vector<Length*> found;
      detail::find_lengths(static_cast<S*>(stage)->*member, found);
      return found;
    };
    return parameter;
  }

 private:
  void named(const char* kind, const char* name, const char* summary) {
    type_.kind = kind;
    type_.name = name;
    type_.summary = summary;
  }

  StageType& type_;
};

}  // namespace descry
