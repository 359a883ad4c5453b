#include "HunchLevelAsset.h"

hunch::unreal::Sources UHunchLevelAsset::GetSources() const
{
	hunch::unreal::Sources Sources;
	Sources.floor.assign(FloorHashes.GetData(), FloorHashes.GetData() + FloorHashes.Num());
	Sources.walls.assign(WallHashes.GetData(), WallHashes.GetData() + WallHashes.Num());
	Sources.settings = SettingsHash;
	return Sources;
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
	Bytes = TArray<uint8>(Saved.data(), int32(Saved.size()));
	Origin = Stage.space.outward<FVector>({});
	FloorHashes.Reset();
	WallHashes.Reset();
	for (const uint64_t Hash : Sources.floor)
	{
		FloorHashes.Add(Hash);
	}
	for (const uint64_t Hash : Sources.walls)
	{
		WallHashes.Add(Hash);
	}
	SettingsHash = Sources.settings;
	return Result;
}
