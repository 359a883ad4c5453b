using UnrealBuildTool;

public class Hunch : ModuleRules
{
	public Hunch(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new string[] {
			"Core", "CoreUObject", "Engine", "DeveloperSettings", "AIModule", "GameplayTasks", "HunchLibrary",
			"ProceduralMeshComponent"
		});
		PrivateDependencyModuleNames.AddRange(new string[] { "NavigationSystem", "Navmesh", "Projects" });
	}
}
