// Converts between Unreal's space (centimetres, degrees, Z up, doubles) and Hunch's (metres, radians, Y up, floats).
//
// Y and Z change places. That turns a left-handed space into a right-handed one, and leaves yaw as it is.
// Nothing in this folder knows of the engine: a V is anything with doubles X, Y and Z, such as an FVector.
#pragma once

#include <cmath>
#include <hunch.hpp>

namespace hunch::unreal {

struct Point {
    double X = 0, Y = 0, Z = 0;
};

constexpr double radians_per_degree = 3.14159265358979323846 / 180;

inline float metres(double centimetres) { return float(centimetres / 100); }
inline float radians(double degrees) { return float(degrees * radians_per_degree); }
inline float degrees(float angle) { return float(double(angle) / radians_per_degree); }

template <class V> Vec3 direction(const V &vector) { return {float(vector.X), float(vector.Z), float(vector.Y)}; }

struct Space {
    // The place in Unreal that is Hunch's zero. It is subtracted in doubles, so that a level far from Unreal's own
    // origin keeps its precision.
    Point origin;

    // A space whose origin is the whole metre nearest to a place.
    template <class V> static Space around(const V &place) {
        const auto rounded = [](double centimetres) { return std::round(centimetres / 100) * 100; };
        return {{rounded(place.X), rounded(place.Y), rounded(place.Z)}};
    }
    bool is_same(const Space &other) const {
        return origin.X == other.origin.X && origin.Y == other.origin.Y && origin.Z == other.origin.Z;
    }

    template <class V> Vec3 inward(const V &place) const {
        return {metres(place.X - origin.X), metres(place.Z - origin.Z), metres(place.Y - origin.Y)};
    }
    template <class V> V outward(Vec3 place) const {
        return V{origin.X + double(place.x) * 100, origin.Y + double(place.z) * 100, origin.Z + double(place.y) * 100};
    }
    // A mirrored actor has a negative size, which the library would refuse.
    template <class V> Volume volume(const V &centre, const V &size, double yaw) const {
        const Vec3 extent{metres(std::fabs(size.X)), metres(std::fabs(size.Z)), metres(std::fabs(size.Y))};
        return {inward(centre), extent, radians(yaw)};
    }
};

// The horizontal velocity, in centimetres a second, that follows an order. It never passes the corner in one frame.
template <class V> V velocity(const Order &order, Vec3 position, float seconds) {
    const double x = double(order.next.x - position.x), y = double(order.next.z - position.z);
    const double distance = std::hypot(x, y);
    if (distance < 1e-4 || seconds <= 0) return V{0.0, 0.0, 0.0};
    const double scale = std::fmin(double(order.speed), distance / double(seconds)) / distance * 100;
    return V{x * scale, y * scale, 0.0};
}

// The degrees of yaw that turn a guard the short way towards its order's look_at, by at most `limit` radians.
inline double turn(const Order &order, Vec3 position, Vec3 facing, float limit) {
    const float x = order.look_at.x - position.x, z = order.look_at.z - position.z;
    if (std::hypot(x, z) < 1e-3f) return 0;
    const float angle = std::atan2(facing.x * z - facing.z * x, facing.x * x + facing.z * z);
    // A limit that is negative or NaN comes from a profile that the library has refused.
    const float most = std::fmax(limit, 0.0f);
    return double(std::fmax(-most, std::fmin(most, angle))) / radians_per_degree;
}

} // namespace hunch::unreal
