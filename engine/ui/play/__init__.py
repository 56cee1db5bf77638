"""The parts of the table screen: the flow of play, the pointer, the bars and the side panel."""
