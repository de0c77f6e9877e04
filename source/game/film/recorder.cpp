#include "game/film/recorder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <thread>
#include <utility>

#include "base/os/child_process.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "formats/film_file.h"
#include "game/workspace/workspace.h"

namespace petri {

// One recording. Its time goes in ticks, each as long as the film's shortest frame. A picture is
// held until the next one comes, which says how long it lasted.
class Recorder::Take {
 public:
  Take(std::string path, std::unique_ptr<FilmWriter> writer, PixelRect size, bool threaded)
      : path_(std::move(path)),
        writer_(std::move(writer)),
        size_(size),
        ticks_per_second_(frames_per_second(film_format_for(path_).value_or(FilmFormat::Mp4))),
        queue_({}, threaded) {}

  const std::string& path() const { return path_; }
  bool is_blank() const { return !held_; }
  double seconds_at(double now_seconds) const { return held_ ? now_seconds - start_seconds_ : 0; }

  // The pictures that may wait are enough to get over an encoder's slow start.
  bool wants_picture(double now_seconds) const {
    constexpr double most_waiting_bytes = 128 << 20;
    constexpr int most_waiting_pictures = 30;
    if (!held_) return true;
    const double bytes = static_cast<double>(held_->pixels.size() * sizeof(std::uint32_t));
    return tick_at(now_seconds) > held_tick_ && jobs_ < most_waiting_pictures &&
           jobs_ * bytes < most_waiting_bytes;
  }

  void add(Picture picture, Colour margin, double now_seconds) {
    if (held_) {
      write_held_until(tick_at(now_seconds));
    } else {
      start_seconds_ = now_seconds;
    }
    held_ = std::make_shared<const Picture>(std::move(picture));
    margin_ = margin;
  }

  // A video ends with the start of its last frame, however long that was to last.
  void end(double now_seconds) {
    write_held_until(tick_at(now_seconds));
    write_held_until(held_tick_ + 1);
    push([this](const Checkpoint& checkpoint) { writer_->finish(checkpoint); });
  }

  // Takes in finished work, and returns the first failure.
  std::optional<Failure> poll() {
    for (const SerialQueue::Outcome& outcome : queue_.take_outcomes()) {
      --jobs_;
      if (outcome.failure) return outcome.failure;
    }
    return std::nullopt;
  }
  bool is_writing() const { return jobs_ > 0; }

 private:
  std::int64_t tick_at(double now_seconds) const {
    return std::llround(seconds_at(now_seconds) * ticks_per_second_);
  }

  void write_held_until(std::int64_t tick) {
    if (tick <= held_tick_) return;
    const double seconds = static_cast<double>(tick - held_tick_) / ticks_per_second_;
    held_tick_ = tick;
    push([this, picture = held_, margin = margin_, seconds](const Checkpoint& checkpoint) {
      if (picture->width == size_.width && picture->height == size_.height)
        return writer_->add_frame(*picture, seconds, checkpoint);
      writer_->add_frame(fitted(*picture, size_.width, size_.height, margin.pixel()), seconds,
                         checkpoint);
    });
  }

  // After a failure nothing more is written, so that no spoiled file appears.
  void push(std::function<void(const Checkpoint&)> write) {
    ++jobs_;
    queue_.push({.work = [this, write = std::move(write)](const Checkpoint& checkpoint) {
      if (std::exchange(is_spoiled_, true)) throw Cancelled();
      write(checkpoint);
      is_spoiled_ = false;
      return SerialQueue::Finish();
    }});
  }

  std::string path_;
  // These two are for the queue's thread.
  std::unique_ptr<FilmWriter> writer_;
  bool is_spoiled_ = false;
  PixelRect size_;
  int ticks_per_second_;
  double start_seconds_ = 0;
  std::shared_ptr<const Picture> held_;
  std::int64_t held_tick_ = 0;
  Colour margin_;
  int jobs_ = 0;
  SerialQueue queue_;
};

Recorder::Recorder(const ProgramParts& program, const Workspace& workspace)
    : program_(program), workspace_(workspace) {}

Recorder::~Recorder() = default;

std::string Recorder::fresh_path(const std::string& extension) const {
  const std::string& folder = program_.options.folders.videos;
  make_folders(folder);
  const std::time_t now = std::time(nullptr);
  std::array<char, 64> stem{};
  std::strftime(stem.data(), stem.size(), "petri-%Y-%m-%d-%H%M%S", std::localtime(&now));
  for (int number = 1;; ++number) {
    const std::string suffix = number > 1 ? fmt::format("-{}", number) : "";
    std::string path =
        (as_path(folder) / fmt::format("{}{}{}", stem.data(), suffix, extension)).string();
    const auto has_it = [&](const std::unique_ptr<Take>& take) { return take->path() == path; };
    std::error_code unknown;
    if (!std::filesystem::exists(as_path(path), unknown) &&
        std::ranges::none_of(finishing_, has_it))
      return path;
  }
}

void Recorder::set_on(bool on) {
  if (!on) return end_take();
  if (is_on()) return;
  try {
    start_video();
  } catch (const MissingProgram& missing) {
    program_.messages.ask(
        {fmt::format("Petri cannot record a video: {}. A GIF needs no other program.",
                     missing.what()),
         {{"Record a GIF", [this] { start_gif(); }}}});
  }
}

void Recorder::start_video() {
  const std::string& own_extension = program_.host.traits().recorder_extension;
  const bool is_hosts = !own_extension.empty();
  const std::string path = fresh_path(is_hosts ? own_extension : ".mp4");
  take_ = std::make_unique<Take>(
      path, is_hosts ? program_.host.make_recorder(path) : make_film_writer(path, Encoding::Live),
      workspace_.area(), program_.options.threaded && !is_hosts);
}

// A larger one would be too slow to write, and too large to share.
void Recorder::start_gif() {
  constexpr int longest_side_px = 1280;
  end_take();
  const PixelRect area = workspace_.area();
  const int shrink = static_cast<int>(ceil_div(std::max(area.width, area.height), longest_side_px));
  const std::string path = fresh_path(".gif");
  take_ = std::make_unique<Take>(
      path, make_gif_writer(path),
      PixelRect{0, 0, std::max(1, area.width / shrink), std::max(1, area.height / shrink)},
      program_.options.threaded);
}

void Recorder::end_take() {
  std::unique_ptr<Take> take = std::move(take_);
  if (!take || take->is_blank()) return;
  take->end(program_.options.clock());
  finishing_.push_back(std::move(take));
}

double Recorder::seconds_recorded() const {
  return take_ ? take_->seconds_at(program_.options.clock()) : 0;
}

bool Recorder::wants_picture() const {
  return take_ && take_->wants_picture(program_.options.clock());
}

void Recorder::add_picture(Picture picture) {
  if (!take_) return;
  take_->add(std::move(picture), workspace_.current().appearance.theme().background,
             program_.options.clock());
}

void Recorder::update(double /*now_seconds*/) {
  const auto has_failed = [this](Take& take) {
    const std::optional<Failure> failure = take.poll();
    if (!failure) return false;
    Message message{.kind = Message::Kind::Error,
                    .text = "the recording failed: " + failure->text_for_player()};
    if (film_format_for(take.path()) != FilmFormat::Gif)
      message.offers = {{"Record a GIF", "file.record_gif"}};
    program_.messages.show(std::move(message));
    return true;
  };
  if (take_ && has_failed(*take_)) take_.reset();
  std::erase_if(finishing_, [&](const std::unique_ptr<Take>& take) {
    if (has_failed(*take)) return true;
    if (!take->is_writing()) program_.messages.say("Recorded " + take->path());
    return !take->is_writing();
  });
}

// A still screen has its frames too, and the sign its seconds.
std::optional<double> Recorder::due_seconds(double now_seconds) const {
  constexpr double longest_frame_seconds = 0.1;
  return is_on() || is_finishing() ? std::optional(now_seconds + longest_frame_seconds)
                                   : std::nullopt;
}

std::vector<std::string> Recorder::finish_for_exit(const Checkpoint& checkpoint) {
  end_take();
  std::vector<std::string> lines;
  for (; !finishing_.empty(); finishing_.pop_front()) {
    Take& take = *finishing_.front();
    std::optional<Failure> failure = take.poll();
    for (; !failure && take.is_writing() && checkpoint.keep_going(0); failure = take.poll())
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (failure) {
      lines.push_back("the recording failed: " + failure->message);
    } else {
      lines.push_back(take.is_writing() ? "the recording was given up" : "recorded " + take.path());
    }
  }
  return lines;
}

}  // namespace petri
