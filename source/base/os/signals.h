#pragma once

#include <functional>
#include <memory>

namespace petri {

// While this exists, SIGINT and SIGTERM are noted instead of ending the process, even if they were
// inherited as ignored; so is SIGHUP, unless it was. A read that is blocked when one arrives fails.
// Keep only one at a time.
class StopSignals {
 public:
  // `wake` is called after each signal on a thread of its own, where it may do anything, such as
  // posting an event to a loop that is asleep.
  explicit StopSignals(std::function<void()> wake = {});
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  bool received() const;
  // Whether another came a second or more after the first: the user will not wait for the clean-up.
  // Quicker repeats do not count, since `timeout` and some shells deliver one signal twice.
  bool repeated() const;

 private:
  struct Installed;
  std::unique_ptr<Installed> installed_;
};

// Makes a write past `ulimit -f` fail as on a full disk, where it would have ended the process.
void survive_file_size_limit();

// Likewise for a write to a pipe that nothing reads any more.
void survive_broken_pipes();

}  // namespace petri
