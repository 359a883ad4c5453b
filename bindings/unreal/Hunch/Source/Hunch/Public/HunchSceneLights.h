#pragma once

#include "CoreMinimal.h"
#include "HunchNative.h"

class UHunchComponent;
class ULocalLightComponent;
class UWorld;

/** Makes a lamp of each point, spot and rect light in a world. Each is a member of the library's world, as a component is. */
class HUNCH_API FHunchSceneLights
{
public:
	/** Finds the new lights that can shine on the targets among Members, and gives each the key after LastKey. */
	void Find(const UWorld& World, const std::map<uint64, TWeakObjectPtr<UHunchComponent>>& Members, uint64& LastKey);

	/** Describes each light to the stage, and removes those that have gone. With bAreWanted off, it removes them all. */
	void Send(hunch::unreal::Stage& Stage, bool bAreWanted);

	/** The lights by their keys. */
	const std::map<uint64, TWeakObjectPtr<const ULocalLightComponent>>& GetLights() const { return Lights; }

private:
	bool Counts(const ULocalLightComponent& Light) const;

	std::map<uint64, TWeakObjectPtr<const ULocalLightComponent>> Lights;
	TSet<TWeakObjectPtr<const ULocalLightComponent>> Known;
	/** The default lighting channel, and those of the targets. */
	uint32 Channels = 0;
};
