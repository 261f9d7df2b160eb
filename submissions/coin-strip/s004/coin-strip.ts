// Sample: right, with the snake_case names.

function display_banner(): void {
  console.log('***************');
  console.log('COIN STRIP GAME');
  console.log('***************');
}

function get_position_number_from_user(): number {
  const answer = prompt('Enter position number of coin: ');
  return Number(answer);
}

function get_number_places_to_move(): number {
  return parseInt(prompt('Enter number of places to move coin: '));
}

function get_next_player_num(player: number): number {
  return (player % 2) + 1;
}

function congratulate_player(player: number): void {
  const border = '='.repeat(29);
  const lines = [border, '** Y O U   H A V E   W O N **', `${' '.repeat(7)}PLAYER NUMBER: ${player}`, border];
  console.log(lines.join('\n'));
}

function display_coins_list(coins: string[]): void {
  console.log(coins.map((_, i) => i + 1).join(''));
  console.log('-'.repeat(coins.length));
  console.log(coins.join(''));
}

function check_game_finished(coins: string[]): boolean {
  for (let i = 0; i < 4; i++) {
    if (coins[i] !== '$') {
      return false;
    }
  }
  return true;
}

function move_random_character_to_end(coins: string[]): void {
  const index = random.randrange(coins.length);
  const character = coins[index];
  for (let i = index; i < coins.length - 1; i++) {
    coins[i] = coins[i + 1];
  }
  coins[coins.length - 1] = character;
}

function create_coins_list(): string[] {
  const coins = ['-', '$', '-', '$', '-', '$', '-', '$', '-'];
  for (let i = 0; i < 4; i++) {
    move_random_character_to_end(coins);
  }
  return coins;
}

function validate_index(coins: string[], position: number): boolean {
  if (position < 1 || position > 9) {
    return false;
  }
  return coins[position - 1] === '$';
}

function validate_move(coins: string[], position: number, places: number): boolean {
  const target = position - places;
  return places > 0 && target > 0 && !coins.slice(target - 1, position - 1).includes('$');
}

function move_dollar_to_the_left(coins: string[], position: number, places: number): void {
  if (!validate_move(coins, position, places)) return;
  coins.splice(position - 1, 1);
  coins.splice(position - 1 - places, 0, '$');
}
