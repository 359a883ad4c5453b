#pragma once

#include "CoreMinimal.h"
#include "HunchTypes.h"
#include "NavAreas/NavArea.h"
#include "HunchTeleporterArea.generated.h"

/** Makes a nav link a teleporter, which takes one step and carries no sound. Pick it as the link's Area Class. */
UCLASS()
class HUNCH_API UHunchTeleporterArea : public UNavArea
{
	GENERATED_BODY()

public:
	virtual EHunchAccess GetAccess() const { return EHunchAccess::Teleporter; }
};

/** The Area Class of a teleporter that only guards can use. */
UCLASS()
class HUNCH_API UHunchGuardsTeleporterArea : public UHunchTeleporterArea
{
	GENERATED_BODY()

public:
	virtual EHunchAccess GetAccess() const override { return EHunchAccess::GuardsTeleporter; }
};

/** The Area Class of a teleporter that only targets can use. Its high cost keeps Move To from taking it. */
UCLASS()
class HUNCH_API UHunchTargetsTeleporterArea : public UHunchTeleporterArea
{
	GENERATED_BODY()

public:
	UHunchTargetsTeleporterArea() { DefaultCost = 1.0e6f; }

	virtual EHunchAccess GetAccess() const override { return EHunchAccess::TargetsTeleporter; }
};
