// A sight cone in a form that is small enough to send to clients several times a second.
//
// The cone is sliced along fixed bearings from its apex. Each slice is a list of knots, and a knot is one word. A bearing
// whose slice is the same as the last one's is left out, so open floor takes only a few words.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "Space.h"

namespace hunch::unreal {

struct Knot {
    static constexpr uint32_t bearings = 180, distances = 511, heights = 4095;
    // What is seen from a knot to the next.
    enum : uint32_t { nothing, standing, crouching };

    // The distance and the height are shares of the cone's reach. A height of `heights` is level with the apex.
    uint32_t bearing, seen, distance, height;

    static Knot from_word(uint32_t word) { return {word >> 24, word >> 22 & 3, word >> 13 & 511, word & 8191}; }
    uint32_t word() const { return bearing << 24 | seen << 22 | distance << 13 | height; }

    // The angle of a bearing's first edge. Its slice is taken half a bearing on.
    static float angle(float bearing) { return radians(double(bearing) * 360 / bearings); }
};

// A part of a slice, with its distances and heights in metres from the apex.
struct Stretch {
    uint32_t bearing, seen;
    float from, to, from_height, to_height;
};

// Adds where a triangle, whose corners are measured from the apex, crosses each bearing.
inline void slice_triangle(const Vec3 (&corners)[3], uint32_t seen, std::vector<Stretch> &stretches) {
    const float sum_x = corners[0].x + corners[1].x + corners[2].x, sum_z = corners[0].z + corners[1].z + corners[2].z;
    float least = 0, most = 0;
    for (const Vec3 &corner : corners) {
        if (std::fabs(corner.x) + std::fabs(corner.z) < 0.01f) continue;
        const float turn = std::atan2(sum_x * corner.z - sum_z * corner.x, sum_x * corner.x + sum_z * corner.z);
        least = std::fmin(least, turn), most = std::fmax(most, turn);
    }
    // A whole turn is added, so that no bearing is negative.
    const float middle = std::atan2(sum_z, sum_x) + radians(360), width = Knot::angle(1);
    for (auto index = uint32_t((middle + least) / width); index <= uint32_t((middle + most) / width); index++) {
        const uint32_t bearing = index % Knot::bearings;
        const float angle = Knot::angle(float(bearing) + 0.5f), x = std::cos(angle), z = std::sin(angle);
        Stretch found{bearing, seen, HUGE_VALF, 0, 0, 0};
        for (int side = 0; side < 3; side++) {
            const Vec3 &a = corners[side], &b = corners[(side + 1) % 3];
            const float a_aside = x * a.z - z * a.x, b_aside = x * b.z - z * b.x;
            if ((a_aside > 0) == (b_aside > 0)) continue;
            const float share = a_aside / (a_aside - b_aside), height = a.y + (b.y - a.y) * share;
            const float distance = std::fmax(x * (a.x + (b.x - a.x) * share) + z * (a.z + (b.z - a.z) * share), 0.0f);
            if (distance < found.from) found.from = distance, found.from_height = height;
            if (distance > found.to) found.to = distance, found.to_height = height;
        }
        if (found.to > found.from) stretches.push_back(found);
    }
}

// Sorts stretches, and joins those that follow each other in a straight line.
inline void join_stretches(std::vector<Stretch> &stretches) {
    std::sort(stretches.begin(), stretches.end(), [](const Stretch &a, const Stretch &b) {
        return std::tie(a.bearing, a.from) < std::tie(b.bearing, b.from);
    });
    size_t count = 0;
    for (const Stretch &next : stretches) {
        Stretch &last = stretches[count > 0 ? count - 1 : 0];
        const float share = (last.to - last.from) / (next.to - last.from);
        const float joint = last.from_height + (next.to_height - last.from_height) * share;
        if (count > 0 && last.bearing == next.bearing && last.seen == next.seen && next.from < last.to + 0.02f &&
            std::fabs(joint - last.to_height) < 0.01f && std::fabs(joint - next.from_height) < 0.01f) {
            last.to = next.to, last.to_height = next.to_height;
        } else {
            stretches[count++] = next;
        }
    }
    stretches.resize(count);
}

// Sets `words` to a cone's knots, and returns its reach in metres.
inline float pack_cone(Span<const ConeVertex> cone, Vec3 apex, std::vector<uint32_t> &words) {
    std::vector<Stretch> stretches;
    Vec3 corners[3];
    size_t count = 0;
    float reach = 1;
    for (const ConeVertex &vertex : cone) {
        const Vec3 corner{vertex.position.x - apex.x, vertex.position.y - apex.y, vertex.position.z - apex.z};
        // The reach is a power of two, so that it seldom changes, and most words then stay the same too.
        while (reach < std::fmax(std::hypot(corner.x, corner.z), std::fabs(corner.y))) reach *= 2;
        corners[count++ % 3] = corner;
        const uint32_t seen = vertex.stance == Stance::Crouching ? Knot::crouching : Knot::standing;
        if (count % 3 == 0) slice_triangle(corners, seen, stretches);
    }
    join_stretches(stretches);

    words.clear();
    const std::vector<uint32_t> blank{Knot{0, Knot::nothing, 0, 0}.word()};
    std::vector<uint32_t> slice, last = blank;
    auto next = stretches.begin();
    for (uint32_t bearing = 0; bearing < Knot::bearings; bearing++) {
        const auto word = [&](uint32_t seen, float distance, float height) {
            return Knot{0, seen, uint32_t(std::lround(distance / reach * Knot::distances)),
                        uint32_t(std::lround((height / reach + 1) * Knot::heights))}.word();
        };
        for (slice.clear(); next != stretches.end() && next->bearing == bearing; ++next) {
            if (!slice.empty() && slice.back() == word(Knot::nothing, next->from, next->from_height)) slice.pop_back();
            slice.push_back(word(next->seen, next->from, next->from_height));
            slice.push_back(word(Knot::nothing, next->to, next->to_height));
        }
        if (slice.empty()) slice = blank;
        if (slice == last) continue;
        for (const uint32_t knot : slice) words.push_back(knot | Knot{bearing, 0, 0, 0}.word());
        last = slice;
    }
    return reach;
}

// Calls `visit(position, stance)` for each corner of a packed cone's triangles. Positions are from the apex.
template <class Visit> void unpack_cone(const uint32_t *words, size_t count, float reach, Visit visit) {
    size_t slice_end = 0;
    for (size_t index = 0; index + 1 < count; index++) {
        const Knot from = Knot::from_word(words[index]), to = Knot::from_word(words[index + 1]);
        if (from.seen == Knot::nothing || from.bearing != to.bearing) continue;
        slice_end = std::max(slice_end, index);
        while (slice_end < count && Knot::from_word(words[slice_end]).bearing == from.bearing) slice_end++;
        const uint32_t end = slice_end < count ? Knot::from_word(words[slice_end]).bearing : Knot::bearings;
        for (uint32_t bearing = from.bearing; bearing < end; bearing++) {
            const auto corner = [&](const Knot &knot, uint32_t edge) {
                const float angle = Knot::angle(float(edge)), distance = reach * float(knot.distance) / Knot::distances;
                const float height = reach * (float(knot.height) / Knot::heights - 1);
                return Vec3{distance * std::cos(angle), height, distance * std::sin(angle)};
            };
            const Vec3 a = corner(from, bearing), b = corner(from, bearing + 1);
            const Vec3 c = corner(to, bearing + 1), d = corner(to, bearing);
            for (const Vec3 &position : {a, b, c, a, c, d})
                visit(position, from.seen == Knot::crouching ? Stance::Crouching : Stance::Standing);
        }
    }
}

} // namespace hunch::unreal
