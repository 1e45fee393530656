#include "render/gif_writer.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace carom::app {
namespace {

constexpr std::uint8_t unchanged = 255;
constexpr std::uint32_t color_bits = 0xFFFFFF;

GifColorType channels(std::uint32_t color) {
    return {static_cast<GifByteType>(color >> 16U), static_cast<GifByteType>(color >> 8U),
            static_cast<GifByteType>(color)};
}

int squared_distance(std::uint32_t first, std::uint32_t second) {
    const GifColorType a = channels(first);
    const GifColorType b = channels(second);
    const auto squared = [](int value) { return value * value; };
    return squared(a.Red - b.Red) + squared(a.Green - b.Green) + squared(a.Blue - b.Blue);
}

int append_to_string(GifFileType* file, const GifByteType* data, int size) {
    static_cast<std::string*>(file->UserData)->append(data, data + size);
    return size;
}

}  // namespace

void PaletteChooser::observe(Pixels frame) {
    for (auto run = frame.begin(); run != frame.end();) {
        const auto end = std::find_if(run, frame.end(), [&](std::uint32_t pixel) { return pixel != *run; });
        counts_[*run & color_bits] += static_cast<std::uint64_t>(end - run);
        run = end;
    }
}

// Takes the commonest colours first, so that flat areas are exact, and skips those close to one already taken.
// The blends along edges then get few shades, which also compress well.
std::vector<std::uint32_t> PaletteChooser::colors() const {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> ranked;
    ranked.reserve(counts_.size());
    for (const auto& [color, count] : counts_) {
        ranked.emplace_back(count, color);
    }
    std::sort(ranked.rbegin(), ranked.rend());
    for (int spacing = 20;; spacing += 4) {
        std::vector<std::uint32_t> chosen;
        for (const auto& candidate : ranked) {
            const auto is_close = [&](std::uint32_t color) {
                return squared_distance(color, candidate.second) < spacing * spacing;
            };
            if (std::none_of(chosen.begin(), chosen.end(), is_close)) {
                chosen.push_back(candidate.second);
            }
        }
        if (chosen.size() <= unchanged) {
            return chosen;
        }
    }
}

GifWriter::GifWriter(int width, int height, std::vector<std::uint32_t> palette)
    : width_(width),
      height_(height),
      palette_(std::move(palette)),
      screen_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), unchanged),
      file_(EGifOpen(&bytes_, append_to_string, &error_)) {
    if (file_ == nullptr) {
        return;
    }
    std::array<GifColorType, 256> table{};
    std::transform(palette_.begin(), palette_.end(), table.begin(), channels);
    const ColorMapObject map{.ColorCount = 256, .BitsPerPixel = 8, .SortFlag = false, .Colors = table.data()};
    EGifSetGifVersion(file_, true);
    check(EGifPutScreenDesc(file_, width, height, 8, 0, &map));

    constexpr std::string_view looping_extension = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_, looping_extension.size(), looping_extension.data()));
    check(EGifPutExtensionBlock(file_, for_ever.size(), for_ever.data()));
    check(EGifPutExtensionTrailer(file_));
}

GifWriter::~GifWriter() {
    if (file_ != nullptr) {
        EGifCloseFile(file_, nullptr);
    }
}

void GifWriter::add(Pixels frame, double seconds) {
    if (error_ != 0) {
        return;
    }
    std::vector<std::uint8_t> changes(screen_.size(), unchanged);
    int left = width_ - 1;
    int top = height_ - 1;
    int right = 0;
    int bottom = 0;
    std::uint8_t index = 0;
    for (std::size_t i = 0; i < screen_.size(); ++i) {
        if (i == 0 || frame[i] != frame[i - 1]) {
            index = nearest(frame[i] & color_bits);
        }
        if (index != screen_[i]) {
            screen_[i] = changes[i] = index;
            left = std::min(left, static_cast<int>(i) % width_);
            right = std::max(right, static_cast<int>(i) % width_);
            top = std::min(top, static_cast<int>(i) / width_);
            bottom = static_cast<int>(i) / width_;
        }
    }
    // A frame in which nothing changed still needs one pixel to carry its delay.
    right = std::max(right, left);
    bottom = std::max(bottom, top);

    // Browsers slow any delay below two centiseconds down to ten.
    owed_centiseconds_ += std::clamp(100 * seconds, 2.0, 65000.0);
    const int delay = std::max(static_cast<int>(std::lround(owed_centiseconds_)), 2);
    owed_centiseconds_ -= delay;
    const GraphicsControlBlock control{
        .DisposalMode = DISPOSE_DO_NOT, .UserInputFlag = false, .DelayTime = delay, .TransparentColor = unchanged};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    check(EGifPutImageDesc(file_, left, top, right - left + 1, bottom - top + 1, false, nullptr));
    for (std::ptrdiff_t row = top; row <= bottom; ++row) {
        check(EGifPutLine(file_, changes.data() + row * width_ + left, right - left + 1));
    }
}

Result<std::string> GifWriter::finish() {
    if (error_ == 0) {
        EGifCloseFile(std::exchange(file_, nullptr), &error_);
    }
    if (error_ != 0) {
        const char* cause = GifErrorString(error_);
        return Error{ErrorCode::io, std::string("giflib could not encode: ") + (cause != nullptr ? cause : "")};
    }
    return std::move(bytes_);
}

void GifWriter::check(int status) {
    if (status == GIF_ERROR && error_ == 0) {
        error_ = file_->Error;
    }
}

std::uint8_t GifWriter::nearest(std::uint32_t color) {
    const auto [place, is_new] = nearest_.try_emplace(color);
    if (is_new) {
        const auto is_closer = [&](std::uint32_t a, std::uint32_t b) {
            return squared_distance(a, color) < squared_distance(b, color);
        };
        const auto best = std::min_element(palette_.begin(), palette_.end(), is_closer);
        place->second = static_cast<std::uint8_t>(best - palette_.begin());
    }
    return place->second;
}

}  // namespace carom::app
