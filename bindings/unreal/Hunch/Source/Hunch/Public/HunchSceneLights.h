#pragma once

#include "CoreMinimal.h"
#include "HunchNative.h"

class UPointLightComponent;
class UWorld;

/** Makes a lamp of each point and spot light in a world. Each is a member of the library's world, as a component is. */
class HUNCH_API FHunchSceneLights
{
public:
	/** Finds the lights that are new, and gives each the key after LastKey. */
	void Find(const UWorld& World, uint64& LastKey);

	/** Describes each light to the stage, and removes those that have gone. With bAreWanted off, it removes them all. */
	void Send(hunch::unreal::Stage& Stage, bool bAreWanted);

	/** The lights by their keys. */
	const std::map<uint64, TWeakObjectPtr<const UPointLightComponent>>& GetLights() const { return Lights; }

private:
	std::map<uint64, TWeakObjectPtr<const UPointLightComponent>> Lights;
	TSet<TWeakObjectPtr<const UPointLightComponent>> Known;
};
