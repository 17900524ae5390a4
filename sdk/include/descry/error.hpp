#pragma once

#include <stdexcept>

namespace descry {

/// A failure to tell the user about. The message says what is wrong and what to do; the framework
/// adds the sample and the stage.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A mistake in a command line or a pipeline, as opposed to a failure while running.
struct UsageError : Error {
  using Error::Error;
};

}  // namespace descry
