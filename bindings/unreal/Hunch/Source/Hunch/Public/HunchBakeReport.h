#pragma once

#include "CoreMinimal.h"
#include "HunchBakeReport.generated.h"

/** What a bake took as floor and as wall, and what it left out. */
USTRUCT(BlueprintType)
struct HUNCH_API FHunchBakeReport
{
	GENERATED_BODY()

	/** The counts of polygons, links, walls and nodes, in one sentence. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Hunch")
	FString Summary;

	/** The name of the navmesh that was the floor. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Hunch")
	FString Floor;

	/** The components that block sight, each as Actor.Component. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Hunch")
	TArray<FString> Walls;

	/** The solid components and the links that were left out, each with the reason. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Hunch")
	TArray<FString> Skipped;

	/** The parts of the floor that are cut off from the rest, and the links that lead nowhere, each with its place. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Hunch")
	TArray<FString> Notes;
};
