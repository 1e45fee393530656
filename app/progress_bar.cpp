#include "progress_bar.hpp"

#include <algorithm>
#include <utility>

#include "terminal.hpp"

namespace carom::app {

ProgressBar::ProgressBar(int total, bool wanted) : total_(total), enabled_(wanted && is_terminal(stderr)) {}

void ProgressBar::update(int done) {
    if (!enabled_ || done == 0 || Clock::now() < next_draw_) {
        return;
    }
    const Clock::time_point now = Clock::now();
    next_draw_ = now + std::chrono::milliseconds(100);
    const double seconds_left = std::chrono::duration<double>(now - start_).count() * (total_ - done) / done;

    constexpr std::size_t bar_width = 30;
    std::string bar(static_cast<std::size_t>(double{bar_width} * done / total_), '#');
    bar.resize(bar_width, '-');
    std::string line = '[' + bar + "] step " + std::to_string(done) + " of " + std::to_string(total_) + ", " +
                       fixed(seconds_left, 0) + " s left";
    line.resize(std::min(line.size(), static_cast<std::size_t>(terminal_size(stderr).columns - 1)));
    static_cast<void>(std::fprintf(stderr, "\r%s\x1b[K", line.c_str()));
    visible_ = true;
}

void ProgressBar::erase() {
    if (std::exchange(visible_, false)) {
        static_cast<void>(std::fputs("\r\x1b[K", stderr));
    }
}

}  // namespace carom::app
