// A navmesh, gathered polygon by polygon in Unreal's space. The library welds it and joins its tiles.
#pragma once

#include "Sources.h"

#include <map>

namespace hunch::unreal {

class Floor {
public:
    struct Jump {
        Point from, to;
        bool is_two_way = false, is_enabled = true;
        // Any access but Everyone is that of a teleporter.
        Access access = Access::Everyone;
    };

    template <class List> void add_polygon(const List &outline) {
        const size_t first = corners_.size();
        for (const auto &corner : outline) corners_.push_back({corner.X, corner.Y, corner.Z});
        if (corners_.size() - first < 3) return corners_.resize(first);
        sizes_.push_back(uint32_t(corners_.size() - first));
        for (const auto &corner : outline) {
            least_ = {std::fmin(least_.X, corner.X), std::fmin(least_.Y, corner.Y)};
            most_ = {std::fmax(most_.X, corner.X), std::fmax(most_.Y, corner.Y)};
        }
    }

    // A link is found from the polygons at both of its ends, so `name` keeps it from counting twice.
    template <class V>
    void add_link(uint64_t name, const V &from, const V &to, bool is_two_way, bool is_enabled = true,
                  Access access = Access::Everyone) {
        jumps_[name] = {{from.X, from.Y, from.Z}, {to.X, to.Y, to.Z}, is_two_way, is_enabled, access};
    }

    bool empty() const { return sizes_.empty(); }
    size_t polygon_count() const { return sizes_.size(); }
    const std::map<uint64_t, Jump> &links() const { return jumps_; }

    // Whether a box is over or under the rectangle that holds the floor. No line of sight leaves that rectangle.
    template <class V> bool overlaps(const V &centre, const V &half) const {
        return centre.X + half.X >= least_.X && centre.X - half.X <= most_.X && centre.Y + half.Y >= least_.Y &&
               centre.Y - half.Y <= most_.Y;
    }

    // Whether a step leads over a teleporter, or else over an ordinary link: each of its ends is within `reach` of one of
    // the link's, and nearer to that than to the other.
    template <class V> bool is_crossed(const V &feet, const V &next, double reach, bool by_teleporter) const {
        const auto is_at = [&](const V &place, const Point &end, const Point &other) {
            // Height counts double, so that a walk along a ledge is not taken for a drop from it.
            const auto distance = [&](const Point &to) { return std::hypot(place.X - to.X, place.Y - to.Y, 2 * (place.Z - to.Z)); };
            return std::fabs(place.X - end.X) < reach && distance(end) < std::fmin(reach, distance(other));
        };
        return std::any_of(jumps_.begin(), jumps_.end(), [&](const auto &entry) {
            const auto &[from, to, is_two_way, is_enabled, access] = entry.second;
            if ((access != Access::Everyone) != by_teleporter) return false;
            return is_enabled && ((is_at(feet, from, to) && is_at(next, to, from)) ||
                                  (is_two_way && is_at(feet, to, from) && is_at(next, from, to)));
        });
    }

    // A space whose origin is the mean of the corners, to a whole metre.
    Space space() const {
        Point sum;
        for (const Point &corner : corners_) sum = {sum.X + corner.X, sum.Y + corner.Y, sum.Z + corner.Z};
        const double count = double(corners_.size());
        return empty() ? Space{} : Space::around(Point{sum.X / count, sum.Y / count, sum.Z / count});
    }

    // Each polygon and link. Their hashes do not depend on the order of the tiles or on the names of the links.
    std::vector<Piece> pieces() const {
        std::vector<Piece> all;
        auto corner = corners_.begin();
        for (const uint32_t size : sizes_) {
            Piece &piece = all.emplace_back();
            for (const auto end = corner + size; corner != end; ++corner) {
                piece.hash += mix_place(1, *corner);
                piece.place = {piece.place.X + corner->X / size, piece.place.Y + corner->Y / size, piece.place.Z + corner->Z / size};
            }
        }
        for (const auto &entry : jumps_) {
            const Jump &jump = entry.second;
            const uint64_t kind = !jump.is_enabled ? 4 : (jump.is_two_way ? 2 : 3) + 8 * uint64_t(jump.access);
            all.push_back({mix_place(mix_place(kind, jump.from), jump.to), jump.from});
        }
        std::sort(all.begin(), all.end());
        return all;
    }

    Result<Bake> bake(const Space &in, const LevelDef &def) const {
        std::vector<Vec3> vertices;
        std::vector<uint32_t> indices;
        std::vector<NavLink> links;
        for (const Point &corner : corners_) {
            indices.push_back(uint32_t(vertices.size()));
            vertices.push_back(in.inward(corner));
        }
        for (const auto &entry : jumps_) {
            const Jump &jump = entry.second;
            if (jump.is_enabled) links.push_back({in.inward(jump.from), in.inward(jump.to), jump.is_two_way ? 0u : 1u, jump.access});
        }
        return Bake::create_navmesh({vertices, indices, sizes_}, links, {}, def);
    }

private:
    Point least_{HUGE_VAL, HUGE_VAL}, most_{-HUGE_VAL, -HUGE_VAL};
    std::vector<Point> corners_;
    std::vector<uint32_t> sizes_;
    std::map<uint64_t, Jump> jumps_;
};

} // namespace hunch::unreal
