#include "game/study/stress_job.h"

#include <algorithm>

#include "analysis/stress/stress_test.h"

namespace petri {

void StressJob::run(const Checkpoint& checkpoint) {
  StressTest test(plan_, Checkpoint([&](double done) {
                    scene_.filled_share = done;
                    if (is_news_due()) publish();
                    return !ends_early_ && checkpoint.keep_going(0);
                  }));
  const auto note = [&](StressScene::Stage stage) {
    scene_.stage = stage;
    scene_.result = test.result();
    publish();
  };
  const Checkpoint watching([&](double done) {
    if (ends_early_) test.end_early();
    if (is_news_due())
      note(ends_early_ || done >= 1 ? StressScene::Stage::LastCheck : StressScene::Stage::Running);
    return checkpoint.keep_going(done);
  });
  test.run(watching, [&](Engine& engine) { picture(engine, checkpoint); });
  note(StressScene::Stage::Over);
}

// Reading the whole board takes as long as several generations, so that is done seldom.
void StressJob::picture(Engine& engine, const Checkpoint& checkpoint) {
  constexpr int close_up_side = 64;
  constexpr int whole_side = 32;
  constexpr double most_picturing_share = 0.02;
  constexpr double least_seconds_between_wholes = 0.25;
  constexpr double cells_at_once = 1 << 30;
  if (!is_watched_ && !scene_.whole.texels.empty()) return;
  take_sample(engine, {{{-close_up_side / 2, -close_up_side / 2}, close_up_side, close_up_side}},
              scene_.close_up);

  const double before = steady_seconds();
  if (before < next_whole_seconds_) return;
  const CellRect board = engine.topology().rect();
  const Viewport all = viewport_over(board, engine.topology(), whole_side, whole_side);
  Sample whole{.viewport = all, .texels = std::vector<std::uint8_t>(all.texel_count())};
  const int band_rows = static_cast<int>(
      std::clamp<double>(all.height * cells_at_once / board.size().area(), 1, all.height));
  for (int row = 0; row < all.height; row += band_rows) {
    if (ends_early_ || !checkpoint.keep_going(0)) return;
    const Viewport band{all.corner + CellPoint{0, std::int64_t{row} << all.shrink}, all.width,
                        std::min(band_rows, all.height - row), all.shrink};
    engine.sample(band,
                  std::span(whole.texels)
                      .subspan(static_cast<std::size_t>(row) * all.width, band.texel_count()));
  }
  scene_.whole = std::move(whole);
  next_whole_seconds_ = before + std::max(least_seconds_between_wholes,
                                          (steady_seconds() - before) / most_picturing_share);
}

bool StressJob::is_news_due() const {
  return is_watched_ && steady_seconds() >= next_news_seconds_;
}

// Each picture of the window takes from the test.
void StressJob::publish() {
  constexpr double seconds_between_news = 0.125;
  next_news_seconds_ = steady_seconds() + seconds_between_news;
  {
    const std::scoped_lock lock(mutex_);
    news_ = scene_;
  }
  wake_();
}

std::optional<StressScene> StressJob::take_news() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, std::nullopt);
}

}  // namespace petri
