#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "HunchBakeReport.h"
#include "HunchNative.h"
#include "HunchLevelAsset.generated.h"

/** A level that was baked in the editor, so that the game need not bake it. A Hunch Level actor fills it and uses it. */
UCLASS(BlueprintType)
class HUNCH_API UHunchLevelAsset : public UDataAsset
{
	GENERATED_BODY()

public:
	/** What the bake took, and what it left out. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Hunch")
	FHunchBakeReport Report;

	/** The baked level, in the library's own format. */
	UPROPERTY()
	TArray<uint8> Bytes;

	bool IsBaked() const { return Bytes.Num() > 0; }
	hunch::unreal::Space GetSpace() const { return {{Origin.X, Origin.Y, Origin.Z}}; }
	hunch::unreal::Sources GetSources() const;

	/** Takes a stage's level, with what it was baked from. */
	hunch::Result<> Keep(const hunch::unreal::Stage& Stage, const hunch::unreal::Sources& Sources);

private:
	UPROPERTY()
	FVector Origin = FVector::ZeroVector;

	UPROPERTY()
	TArray<uint8> FloorPieces;

	UPROPERTY()
	TArray<uint8> WallPieces;

	UPROPERTY()
	TArray<uint8> LevelExtents;

	UPROPERTY()
	uint64 SettingsHash = 0;
};
