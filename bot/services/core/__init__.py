"""What every service uses: the transaction, the loaded campaign, the actor and the base of notices."""
