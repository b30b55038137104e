game: tictactoe
games_per_match: 2
agents: [random, {name: bot, command: [sh, bot.sh], dir: bot}]
