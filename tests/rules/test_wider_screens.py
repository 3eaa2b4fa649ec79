"""What a player is shown in a war with regions, income, teams and fog."""

ROW = [{"name": "West", "borders": ["Middle"]}, {"name": "Middle", "borders": ["East"]}, {"name": "East"}]
