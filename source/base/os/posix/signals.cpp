#include "base/os/signals.h"

#include <semaphore.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <thread>

namespace petri {
namespace {

constexpr std::array stop_signal_numbers{SIGINT, SIGTERM, SIGHUP};

// A handler takes no argument of ours, so what it records has to be static.
struct {
  std::atomic<std::int64_t> first_ms;  // Zero until a signal comes.
  std::atomic<std::int64_t> last_ms;
  sem_t arrivals;
} signal_record;

void note_signal(int /*number*/) {
  const int saved_errno = errno;
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = 1 + now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  std::int64_t none = 0;
  signal_record.first_ms.compare_exchange_strong(none, now_ms);
  signal_record.last_ms = now_ms;
  sem_post(&signal_record.arrivals);
  errno = saved_errno;
}

}  // namespace

struct StopSignals::Installed {
  std::array<struct sigaction, stop_signal_numbers.size()> previous{};
  std::atomic<bool> ending = false;
  std::thread waker;
};

StopSignals::StopSignals(std::function<void()> wake) : installed_(std::make_unique<Installed>()) {
  signal_record.first_ms = 0;
  signal_record.last_ms = 0;
  sem_init(&signal_record.arrivals, 0, 0);
  if (wake) {
    installed_->waker = std::thread([this, wake = std::move(wake)] {
      while (!installed_->ending) {
        if (sem_wait(&signal_record.arrivals) == 0 && !installed_->ending) wake();
      }
    });
  }
  struct sigaction action {};
  action.sa_handler = note_signal;
  sigemptyset(&action.sa_mask);
  for (std::size_t index = 0; index < stop_signal_numbers.size(); ++index) {
    const int number = stop_signal_numbers[index];
    sigaction(number, nullptr, &installed_->previous[index]);
    const bool under_nohup = number == SIGHUP && installed_->previous[index].sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(number, &action, nullptr);
  }
}

StopSignals::~StopSignals() {
  for (std::size_t index = 0; index < stop_signal_numbers.size(); ++index) {
    sigaction(stop_signal_numbers[index], &installed_->previous[index], nullptr);
  }
  installed_->ending = true;
  sem_post(&signal_record.arrivals);
  if (installed_->waker.joinable()) installed_->waker.join();
  sem_destroy(&signal_record.arrivals);
}

bool StopSignals::received() const {
  return signal_record.first_ms != 0;
}

bool StopSignals::repeated() const {
  const std::int64_t last_ms = signal_record.last_ms;
  return last_ms - signal_record.first_ms >= 1000;
}

void survive_file_size_limit() {
  std::signal(SIGXFSZ, SIG_IGN);
}

void survive_broken_pipes() {
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace petri
