#include "HunchSceneLights.h"

#include "Components/LocalLightComponent.h"
#include "Components/PointLightComponent.h"
#include "Components/PrimitiveComponent.h"
#include "Components/RectLightComponent.h"
#include "Components/SpotLightComponent.h"
#include "GameFramework/Actor.h"
#include "HunchLampComponent.h"
#include "HunchTargetComponent.h"
#include "UObject/UObjectIterator.h"

/** The lighting channels of the parts that others see. A first-person weapon's own light shows nobody. */
static uint32 HunchChannelsOf(const AActor& Actor)
{
	uint32 Channels = 0;
	Actor.ForEachComponent<UPrimitiveComponent>(false, [&](const UPrimitiveComponent* Part)
	{
		Channels |= Part->bOnlyOwnerSee ? 0u : GetLightingChannelMaskForStruct(Part->LightingChannels);
	});
	return Channels;
}

/** An actor's own Hunch Lamp already stands for its lights, which would otherwise count twice. */
bool FHunchSceneLights::Counts(const ULocalLightComponent& Light) const
{
	static const FName Ignored(TEXT("HunchIgnore"));
	const AActor* Owner = Light.GetOwner();
	return Owner && Light.IsRegistered() && !Light.ComponentHasTag(Ignored) && !Owner->ActorHasTag(Ignored) &&
		(GetLightingChannelMaskForStruct(Light.LightingChannels) & Channels) != 0 &&
		!Owner->FindComponentByClass<UHunchLampComponent>();
}

static hunch::LampDef HunchLampDefOf(const ULocalLightComponent& Light)
{
	// A new light has 8 candelas, and becomes a lamp of brightness 1. With inverse-square falloff the engine gives
	// brightness in candelas times 10,000, whatever the light's own units are.
	const UPointLightComponent* Point = Cast<UPointLightComponent>(&Light);
	const float FullLight = !Point || Point->bUseInverseSquaredFalloff ? 80000.0f : 8.0f;
	// The colour stays in sRGB, so that it gives the same lamp as in Unity and Godot.
	const float Tint = float(FMath::Max3(Light.LightColor.R, Light.LightColor.G, Light.LightColor.B)) / 255.0f;
	hunch::LampDef Def = hunch::lamp_def();
	Def.brightness = FMath::Clamp(Light.ComputeLightBrightness() * Tint / FullLight, 0.0f, 10.0f);
	Def.range = FMath::Clamp(hunch::unreal::metres(Light.AttenuationRadius), 0.0f, 100.0f);
	if (const USpotLightComponent* Spot = Cast<USpotLightComponent>(&Light))
	{
		// The engine measures both angles from the axis, and widens the outer one to the inner.
		const float Inner = FMath::Clamp(Spot->InnerConeAngle, 0.0f, 89.0f);
		const float Outer = FMath::Clamp(Spot->OuterConeAngle, FMath::Max(Inner, 1.0f), 89.0f);
		Def.cone_angle = hunch::unreal::radians(2.0f * Outer);
		Def.softness = 1.0f - Inner / Outer;
	}
	else if (Cast<URectLightComponent>(&Light))
	{
		// A panel shines to its front, and ever less towards its own plane.
		Def.cone_angle = hunch::unreal::radians(180.0);
		Def.softness = 1.0f;
	}
	return Def;
}

void FHunchSceneLights::Find(const UWorld& World, const std::map<uint64, TWeakObjectPtr<UHunchComponent>>& Members, uint64& LastKey)
{
	Channels = GetDefaultLightingChannelMask();
	for (const auto& Entry : Members)
	{
		if (const UHunchTargetComponent* Target = Cast<UHunchTargetComponent>(Entry.second.Get()))
		{
			Channels |= HunchChannelsOf(*Target->GetOwner());
		}
	}
	for (TObjectIterator<ULocalLightComponent> Found; Found; ++Found)
	{
		const ULocalLightComponent* Light = *Found;
		if (IsValid(Light) && Light->GetWorld() == &World && !Known.Contains(Light) && Counts(*Light))
		{
			Known.Add(Light);
			Lights[++LastKey] = Light;
		}
	}
}

void FHunchSceneLights::Send(hunch::unreal::Stage& Stage, bool bAreWanted)
{
	const size_t Before = Lights.size();
	for (auto Entry = Lights.begin(); Entry != Lights.end() && Stage.takes_calls();)
	{
		const ULocalLightComponent* Light = Entry->second.Get();
		if (!bAreWanted || !Light || !Counts(*Light))
		{
			(void)Stage.watch(Stage.world.remove_member(Entry->first));
			Entry = Lights.erase(Entry);
			continue;
		}
		hunch::LampSetup Setup;
		Setup.position = Stage.space.inward(Light->GetComponentLocation());
		Setup.direction = hunch::unreal::direction(Light->GetForwardVector());
		Setup.is_disabled = Light->bAffectsWorld && Light->IsVisible() && !Light->GetOwner()->IsHidden() ? 0u : 1u;
		// The library queues any problem with a lamp's values, and the subsystem logs that.
		(void)Stage.watch(Stage.world.sync_lamp(Entry->first, 0, Setup, HunchLampDefOf(*Light)));
		++Entry;
	}
	// Pointers to destroyed objects all compare equal, so the set is made again instead of being edited.
	if (Lights.size() != Before)
	{
		Known.Reset();
		for (const auto& Entry : Lights)
		{
			Known.Add(Entry.second);
		}
	}
}
