#nullable enable
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Hunch.Samples
{
    /// <summary>The courtyard in tiles and sprites. Put this on any object in a new scene, and press Play.</summary>
    public sealed class Courtyard2D : MonoBehaviour
    {
        private GameObject? root;
        private Sprite square = null!;

        private void Start()
        {
            var (map, white) = (Courtyard.Map, Texture2D.whiteTexture);
            square = Sprite.Create(white, new Rect(0, 0, white.width, white.width), new Vector2(0.5f, 0.5f), white.width);
            root = new GameObject("Courtyard");
            root.AddComponent<Grid>();
            Tilemap floor = AddTilemap("Floor"), walls = AddTilemap("Walls");
            Tile paving = MakeTile(new Color(0.35f, 0.35f, 0.38f)), stone = MakeTile(new Color(0.7f, 0.7f, 0.7f));
            for (var row = 0; row < map.Length; row++)
            {
                for (var column = 0; column < map[row].Length; column++)
                {
                    var (cell, symbol) = (new Vector3Int(column, -row, 0), map[row][column]);
                    if (symbol == '#') walls.SetTile(cell, stone);
                    else floor.SetTile(cell, paving);
                    AddThing(symbol, floor.GetCellCenterWorld(cell));
                }
            }
            // The collider is what makes these tiles walls to Hunch.
            walls.gameObject.AddComponent<TilemapCollider2D>();

            var world = Add("Hunch World", default).AddComponent<HunchWorld>();
            (world.is2D, world.stepsInFixedUpdate) = (true, true);
            world.gameObject.AddComponent<HunchOverlay>().shows = LineKind.Belief | LineKind.Sound;

            var view = Camera.main != null ? Camera.main : Add("Camera", default).AddComponent<Camera>();
            view.transform.SetPositionAndRotation(new Vector3(map[0].Length / 2f, 1 - map.Length / 2f, -10), Quaternion.identity);
            (view.orthographic, view.orthographicSize) = (true, map.Length / 2f + 1);
        }

        private void OnDestroy()
        {
            if (root != null) Destroy(root);
        }

        private void AddThing(char symbol, Vector3 place)
        {
            switch (symbol)
            {
                case 'G':
                    var guard = AddPerson("Guard", place, new Color(1, 0.75f, 0.2f));
                    guard.AddComponent<HunchGuard>();
                    guard.AddComponent<HunchBodyDriver2D>();
                    guard.AddComponent<HunchSightCone>();
                    guard.AddComponent<HunchAwarenessMeter>().height = 0.7f;
                    break;
                case 'T':
                    AddPerson("Thief", place, new Color(0.3f, 0.9f, 0.4f)).AddComponent<Thief>();
                    break;
                case 'D':
                    var door = Add("Door", place).AddComponent<HunchDoor>();
                    door.size = new Vector3(0.2f, 1, 1);
                    var leaf = AddSprite(door.gameObject, door.size, new Color(0.6f, 0.35f, 0.15f));
                    door.stateChanged.AddListener(state => leaf.SetActive(state != DoorState.Open));
                    break;
                case 'L':
                    AddSprite(Add("Locker", place).AddComponent<HunchHidingSpot>().gameObject, new Vector3(0.8f, 0.8f, 1), new Color(0.2f, 0.4f, 0.9f));
                    break;
                case 's':
                    var shadow = Add("Shadow", place).AddComponent<HunchLight>();
                    (shadow.size, shadow.brightness) = (new Vector3(1, 1, 1), 0.15f);
                    AddSprite(shadow.gameObject, shadow.size, new Color(0.1f, 0.1f, 0.12f));
                    break;
            }
        }

        private GameObject Add(string title, Vector3 place)
        {
            var added = new GameObject($"{title} {root!.transform.childCount}");
            added.transform.position = place;
            added.transform.SetParent(root.transform, true);
            return added;
        }

        private Tilemap AddTilemap(string title)
        {
            var layer = Add(title, default);
            var tiles = layer.AddComponent<Tilemap>();
            layer.AddComponent<TilemapRenderer>();
            return tiles;
        }

        private Tile MakeTile(Color colour)
        {
            var tile = ScriptableObject.CreateInstance<Tile>();
            (tile.sprite, tile.color, tile.colliderType) = (square, colour, Tile.ColliderType.Grid);
            return tile;
        }

        private GameObject AddSprite(GameObject owner, Vector3 scale, Color colour, int order = 1)
        {
            var picture = new GameObject("Sprite").AddComponent<SpriteRenderer>();
            picture.transform.SetParent(owner.transform, false);
            (picture.transform.localScale, picture.sprite, picture.color, picture.sortingOrder) = (scale, square, colour, order);
            return picture.gameObject;
        }

        private GameObject AddPerson(string title, Vector3 place, Color colour)
        {
            var person = Add(title, place);
            person.AddComponent<Rigidbody2D>().gravityScale = 0;
            person.AddComponent<CircleCollider2D>().radius = 0.3f;
            AddSprite(person, new Vector3(0.5f, 0.5f, 1), colour, 2);
            return person;
        }
    }
}
