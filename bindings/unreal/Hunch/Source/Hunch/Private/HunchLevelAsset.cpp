#include "HunchLevelAsset.h"

/** Every platform that Unreal runs on is little-endian, so plain records are kept as they lie in memory. */
template <class T>
static TArray<uint8> HunchPack(const std::vector<T>& Records)
{
	return TArray<uint8>(reinterpret_cast<const uint8*>(Records.data()), int32(Records.size() * sizeof(T)));
}

template <class T>
static std::vector<T> HunchUnpack(const TArray<uint8>& Packed)
{
	std::vector<T> Records(size_t(Packed.Num()) / sizeof(T));
	std::copy_n(Packed.GetData(), Records.size() * sizeof(T), reinterpret_cast<uint8*>(Records.data()));
	return Records;
}

hunch::unreal::Sources UHunchLevelAsset::GetSources() const
{
	using hunch::unreal::Extent, hunch::unreal::Piece;
	return {HunchUnpack<Piece>(FloorPieces), HunchUnpack<Piece>(WallPieces), HunchUnpack<Extent>(LevelExtents), SettingsHash};
}

hunch::Result<> UHunchLevelAsset::Keep(const hunch::unreal::Stage& Stage, const hunch::unreal::Sources& Sources)
{
	std::vector<uint8_t> Saved;
	const hunch::Result<> Result = Stage.level.save(Saved);
	if (!Result)
	{
		return Result;
	}
	Modify();
	Bytes = HunchPack(Saved);
	Origin = Stage.space.outward<FVector>({});
	FloorPieces = HunchPack(Sources.floor);
	WallPieces = HunchPack(Sources.walls);
	LevelExtents = HunchPack(Sources.levels);
	SettingsHash = Sources.settings;
	return Result;
}
