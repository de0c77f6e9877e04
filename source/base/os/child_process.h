#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"

namespace petri {

// A program that is needed is not installed. The message says how to get it.
class MissingProgram : public Error {
 public:
  using Error::Error;
};

// Another program, which reads what is written to it. It is started with no shell, does not hear
// the terminal's Ctrl+C, and is ended with this object. Every failure is an Error that has the
// program's own first complaint; a checkpoint that stops a wait gives Cancelled.
class ChildProcess {
 public:
  // `program` is looked for on the PATH. Throws MissingProgram if it is not there.
  ChildProcess(const std::string& program, const std::vector<std::string>& arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  void write(std::string_view bytes, const Checkpoint& checkpoint = {});
  // Ends its input, and waits until it has succeeded.
  void finish(const Checkpoint& checkpoint = {});

 private:
  [[noreturn]] void fail(std::string_view complaints) const;

  struct Running;
  std::string program_;
  std::unique_ptr<Running> running_;
};

}  // namespace petri
